#include "load/allow_entries.h"

#include "files/files.h"
#include "util/text.h"

namespace optype_collector::internal {

std::vector<AllowEntry> load_allow_entries(const std::string& path, Diagnostics& diagnostics) {
  try {
    if (!path.empty()) return read_allow_file(read_file(path)).entries;
  } catch (const InputError& failure) {
    diagnostics.push_back(
        diagnose(code::kBadAllowFile, "Bad allow file").naming(path).because(failure));
    if (!is_there(path)) {
      set_fix(diagnostics.back(), {"To create it, run once without --allow, and with",
                                   "--write-allow " + shell_word(path)});
    }
  }
  return {};
}

ReplacedFile read_replaced_file(const std::string& path) {
  ReplacedFile file;
  try {
    if (is_file(path)) file.text = read_file(path);
    file.entries = read_allow_file_to_change(file.text);
  } catch (const InputError& failure) {
    file.failure = diagnose(code::kBadAllowFile, "Bad allow file").naming(path).because(failure);
    file.failure->fix =
        "Mend it, or name another file. --write-allow replaces only an allow or project file.";
  }
  return file;
}

}  // namespace optype_collector::internal
