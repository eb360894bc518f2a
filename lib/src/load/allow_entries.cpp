#include "load/allow_entries.h"

#include "sources/files.h"
#include "util/text.h"

namespace optype_collector::internal {

std::vector<AllowEntry> load_allow_entries(const std::string& path, Diagnostics& diagnostics) {
  try {
    if (!path.empty()) return read_allow_file(read_file(path)).entries;
  } catch (const InputError& failure) {
    diagnostics.push_back(failure.to_diagnostic(code::kBadAllowFile, "Bad allow file", path));
    if (!is_there(path)) {
      diagnostics.back().fix = "To create it, run once with --write-allow in place of --allow.";
    }
  }
  return {};
}

ReplacedFile read_replaced_file(const std::string& path) {
  ReplacedFile file;
  try {
    if (is_file(path)) file.text = read_file(path);
    if (trim(without_bom(file.text)).empty()) return file;
    file.content = read_allow_file(file.text);
    if (has_comments(file.text)) {
      file.diagnostics.push_back(diagnostic_at(code::kCommentsDropped,
                                               "--write-allow drops the comments of this file",
                                               path, code::kCommentsDropped.fix));
    }
  } catch (const InputError& failure) {
    file.diagnostics = {failure.to_diagnostic(code::kBadAllowFile, "Bad allow file", path)};
    file.diagnostics.back().fix =
        "Mend it, or name another file. --write-allow replaces only an allow or project file.";
  }
  return file;
}

}  // namespace optype_collector::internal
