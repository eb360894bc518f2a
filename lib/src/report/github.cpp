#include "report/github.h"

#include <fmt/format.h>

#include <filesystem>
#include <tuple>

#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/summary.h"
#include "report/text_writer.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// `special` are the characters that would end this part of a workflow command.
std::string command_text(std::string_view text, std::string_view special = {}) {
  std::string result;
  for (const char c : log_safe(text)) {
    result += c == '%' || contains(special, c) ? fmt::format("%{:02X}", static_cast<int>(c))
                                               : std::string(1, c);
  }
  return result;
}

std::string workflow_command(const Report& report, const Entry& entry) {
  std::string text = fmt::format("::{} ", name_of(entry.level));
  if (!entry.file.empty())
    text += fmt::format("file={},", command_text(path_from_top(report, entry.file), ":,"));
  if (!entry.file.empty() && entry.line != 0) text += fmt::format("line={},", entry.line);
  const std::string message = entry_text(entry);
  std::vector<std::string> lines;
  for (const std::string_view line : split(message, '\n')) lines.push_back(command_text(line));
  return text + fmt::format("title=optype_collector {}::{}\n", command_text(entry.rule, ":,"),
                            join(lines, "%0A"));
}

}  // namespace

std::string path_from_top(const Report& report, const std::string& path) {
  const auto& [folder, top] = report.working_folder;
  const auto whole = std::filesystem::path(resolved_in(folder, path)).lexically_normal();
  if (top.empty() || (starts_with(path, "/") && !is_within(whole.string(), top))) return path;
  return whole.lexically_relative(top).string();
}

std::string github_report(const Report& report) {
  // GitHub annotates no more errors than this, which is why the worst are put first.
  constexpr std::size_t kAnnotatedErrors = 10;
  std::vector<Entry> entries = entries_of(report);
  Summary summary = summary_of(report, entries);
  put_worst_first(entries);
  const auto errors = static_cast<std::size_t>(
      std::count_if(entries.begin(), entries.end(),
                    [](const Entry& entry) { return entry.level == Severity::error; }));
  if (errors > kAnnotatedErrors) {
    const std::string more =
        fmt::format("GitHub annotates ten errors. The log has {} more.", errors - kAnnotatedErrors);
    // Whoever reads only the annotations must learn of it too.
    entries[kAnnotatedErrors - 1].details.push_back({"Note", more});
    summary.notes.push_back({{}, more});
  }
  std::string text;
  for (const Entry& entry : entries) text += workflow_command(report, entry);
  for (const EntryLine& note : summary.notes) text += "note: " + log_safe(note.text()) + "\n";
  return text + log_safe(summary.verdict()) + "\n";
}

}  // namespace optype_collector::internal
