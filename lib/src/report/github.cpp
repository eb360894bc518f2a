#include <fmt/format.h>

#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/formats.h"
#include "report/text_writer.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// `special` are the characters that would end this part of a workflow command.
std::string command_text(std::string_view text, std::string_view special) {
  std::string result;
  for (const char c : text) {
    result += c == '%' || contains(special, c) ? fmt::format("%{:02X}", static_cast<int>(c))
                                               : std::string(1, c);
  }
  return result;
}

}  // namespace

std::string github_report(const Report& report) {
  std::string text;
  for (const Entry& entry : entries_of(report)) {
    text += fmt::format("::{} ", name_of(entry.level));
    if (!entry.file.empty())
      text += fmt::format("file={},", command_text(printable(entry.file), ":,"));
    if (!entry.file.empty() && entry.line != 0) text += fmt::format("line={},", entry.line);
    text +=
        fmt::format("title=optype_collector {}::{}\n", command_text(printable(entry.rule), ":,"),
                    command_text(entry_text(entry), "\n"));
  }
  return text + log_safe(verdict_line(report)) + "\n";
}

}  // namespace optype_collector::internal
