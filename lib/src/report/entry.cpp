#include "report/entry.h"

#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "util/text.h"

namespace optype_collector::internal {

EntryLine fix_line(const Diagnostic& diagnostic) {
  const std::string_view fix = diagnostic.fix;
  // `set_fix` puts the command at the end of the fix. If it is not there, the whole fix is words.
  const std::string command = ends_with(fix, diagnostic.command) ? diagnostic.command : "";
  return {"Fix",
          std::string(trim(fix.substr(0, fix.size() - command.size()))),
          {Literal::Role::command, command}};
}

std::string place_text(const Entry& entry) {
  return entry.file.empty() || entry.line == 0 ? entry.file
                                               : fmt::format("{}:{}", entry.file, entry.line);
}

std::string entry_text(const Entry& entry) {
  std::string text = printable(entry.message);
  for (const EntryLine& detail : entry.details) {
    const char* start = detail.is_item ? "  - " : detail.label.empty() ? "  " : ": ";
    text += fmt::format("\n{}{}{}", detail.label, start, printable(detail.text()));
  }
  return text;
}

void put_worst_first(std::vector<Entry>& entries) {
  const auto rank = [](const Entry& entry) {
    // `false` sorts first, so among errors, those that make the run exit 2 lead.
    return std::tuple(entry.level != Severity::error, !entry.spoils_the_check, entry.harm);
  };
  std::stable_sort(entries.begin(), entries.end(),
                   [&](const Entry& left, const Entry& right) { return rank(left) < rank(right); });
}

}  // namespace optype_collector::internal
