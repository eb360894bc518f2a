#include "load/allow_entries.h"

#include "analysis/allow_list.h"
#include "sources/files.h"

namespace optype_collector::internal {

std::vector<AllowEntry> load_allow_entries(const std::string& path, Diagnostics& diagnostics) {
  try {
    if (!path.empty()) return read_allow_file(read_file(path)).entries;
  } catch (const InputError& failure) {
    diagnostics.push_back(failure.to_diagnostic(code::kBadAllowFile, "Bad allow file", path));
    if (file_status(path).type == FileType::missing) {
      diagnostics.back().fix = "To create it, run once with --write-allow in place of --allow.";
    }
  }
  return {};
}

std::string baseline_text(std::vector<AllowEntry> baseline, const std::string& path,
                          Diagnostics& errors) {
  const std::string text =
      file_status(path).type == FileType::file ? try_read_file(path).value_or("") : "";
  AllowFile earlier;
  try {
    // What has no version is no allow file, and has nothing to lose.
    if (text.find(R"("version")") != std::string::npos) earlier = read_allow_file(text);
  } catch (const InputError& failure) {
    errors.push_back(failure.to_diagnostic(code::kBadAllowFile, "Bad allow file", path));
    errors.back().fix = "Mend or remove it. Writing over it would lose its settings and reasons.";
  }
  keep_reasons(baseline, earlier.entries);
  return allow_file_text({std::move(baseline), std::move(earlier.settings)});
}

}  // namespace optype_collector::internal
