# pre-commit installs a Python hook only from the top of its repository, and our package is in
# tools/python. So one hook builds the tool itself, and the other uses the installed package.
- id: optype-check
  name: Check operator names
  description: Fails if an operator's name is taken. Builds the tool on first use.
  language: script
  entry: tools/python/pre_commit.sh --check
  # No pattern would do: pre-commit shows none a deleted file, and installers are known by content.
  always_run: true
  # With no PATH, it checks what a bare --check does, with the settings of optypes.json.
  pass_filenames: false

- id: optype-check-installed
  name: Check operator names
  description: Fails if an operator's name is taken. Needs ascend-optypes installed for python3.
  language: system
  # The command optype_collector may be Huawei's, but this module is always ours.
  entry: python3 -m ascend_optypes --check
  always_run: true
  pass_filenames: false
