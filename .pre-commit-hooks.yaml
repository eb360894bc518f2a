# pre-commit installs a Python hook only from the top of its repository, and our package is in
# tools/python. So one hook builds the tool itself, and the other uses the installed package.
- id: optype-check
  name: Check operator names
  description: Fails if an operator's name is taken. Builds the tool on first use.
  language: script
  entry: tools/python/pre_commit.sh --check
  files: &declaring_files '(?i)\.(c|cc|cpp|cxx|h|hh|hpp|hxx|ini|json)$'
  # An operator is declared across several files, so the whole checkout is read.
  pass_filenames: false

- id: optype-check-installed
  name: Check operator names
  description: Fails if an operator's name is taken. Needs ascend-optypes installed for python3.
  language: system
  # The command optype_collector may be Huawei's, but this module is always ours.
  entry: python3 -m ascend_optypes --check
  files: *declaring_files
  pass_filenames: false
