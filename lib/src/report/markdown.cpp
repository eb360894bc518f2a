#include "report/markdown.h"

#include <fmt/format.h>

#include <ostream>

#include "model/package.h"
#include "model/verdict.h"
#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/lookup_entries.h"
#include "report/markdown_writer.h"
#include "report/pair_summaries.h"
#include "report/summary.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// GitHub refuses a comment of more than 65,536 characters.
constexpr std::size_t kMostPageBytes = 65'000;
/// The limit of the pairs, which stand before the entries and must leave them most of the page. The
/// allowed names and the notes, which close the page, each get half as much.
constexpr std::size_t kMostBytesOfOpeningPart = 10'000;
constexpr std::size_t kMostAllowedShown = 20;
constexpr std::size_t kMostNamesInLine = 40;

std::string heading(const std::string& title) {
  return fmt::format("### {}\n\n", markdown_text(title));
}

const char* verdict_word(const Report& report) {
  if (exit_code(report) == 2) return "error";
  if (exit_code(report) == 1) return "failed";
  return is_complete(report) ? "passed" : "incomplete";
}

std::string opening_of(const Report& report, const Summary& summary) {
  std::string text =
      fmt::format("## optype\\_collector {}: {}\n\n", name_of(report.mode), verdict_word(report));
  if (finds_conflicts(report.mode)) {
    text += fmt::format("**{}**{}\n\n", summary.word, markdown_text(summary.rest));
  } else if (!report.cann.empty()) {
    text += "CANN: " + markdown_code(report.cann) + "\n\n";
  }
  // A run writes at most one of the two, so this is the path of whichever it wrote.
  const std::string written = report.written_snapshot + report.written_allow_file;
  return written.empty() ? text : text + "Written: " + markdown_code(written) + "\n\n";
}

std::string pair_block(const PairSummary& pair) {
  std::string text = markdown_item({{}, pair.heading});
  for (const EntryLine& line : pair.names) text += "  " + markdown_item(line);
  return text;
}

std::string entry_block(const Entry& entry) {
  const char* level = entry.level == Severity::error ? "Error"
                      : entry.rule == kLookupRule    ? "Found"
                                                     : "Warning";
  const std::string place = entry.file.empty() ? "" : " in " + markdown_code(place_text(entry));
  std::string text = fmt::format("**{}**{}: {}\n\n", level, place, markdown_text(entry.message));
  // A line without a label goes on from the one above, so it is nested below that.
  for (const EntryLine& line : entry.details)
    text += (line.label.empty() ? "  " : "") + markdown_item(line);
  return entry.details.empty() ? text : text + '\n';
}

/// Names with the same reason share a line, as in `Add, Mul: <reason>`.
void add_allowed(MarkdownPage& page, std::vector<AllowedName> allowed) {
  if (allowed.empty()) return;
  const std::size_t count = allowed.size();
  allowed.resize(std::min(count, kMostAllowedShown));
  std::vector<EntryLine> lines;
  for (const AllowedName& each : allowed) {
    EntryLine* line =
        first_where(lines, [&](const EntryLine& other) { return other.words == each.reason; });
    if (line == nullptr) line = &lines.emplace_back(EntryLine{{}, each.reason});
    line->label +=
        (line->label.empty() ? "" : ", ") + each.optype + (each.is_loss ? " (lost)" : "");
  }
  std::vector<std::string> parts = mapped(lines, markdown_item);
  if (count > allowed.size())
    parts.push_back(fmt::format("- and {} more\n", count - allowed.size()));
  page.add(heading(fmt::format("{} allowed", count)), parts, "lines", kMostBytesOfOpeningPart / 2);
}

void add_table(MarkdownPage& page, const std::string& title, const Table& table) {
  page.add(
      heading(title) + markdown_row(table.header) + markdown_row(Row(table.header.size(), "---")),
      mapped(table.rows, markdown_row), "rows");
}

/// Spreads a long list of names over several rows, each of which starts with `cells`. A cell is cut
/// off at 2000 bytes, so one row would lose names.
void add_name_rows(Table& table, const Row& cells, const std::vector<std::string>& names) {
  for (auto first = names.begin(); first != names.end();) {
    const auto last = first + std::min<std::ptrdiff_t>(kMostNamesInLine, names.end() - first);
    table.rows.emplace_back(cells).push_back(join({first, last}));
    first = last;
  }
}

/// The answers of the modes whose answer is a list, and no verdict.
void add_lists(MarkdownPage& page, const Report& report) {
  Table counts{{"SoC", "Package", "Loaded", "OpTypes", "Path"}, {}};
  Table names{{"SoC", "Package", "Names"}, {}};
  Table changes{{"SoC", "Change", "Names"}, {}};
  for (const SocReport& soc : report.socs) {
    for (const PackageReport& package :
         is_list_mode(report.mode) ? soc.packages : std::vector<PackageReport>()) {
      counts.rows.push_back({soc.soc, label_of(package),
                             is_loaded(package.activation) ? "yes" : "no",
                             std::to_string(package.optypes.size()), package.path});
      add_name_rows(names, {soc.soc, label_of(package)}, package.optypes);
    }
    add_name_rows(changes, {soc.soc, "added"}, soc.added);
    add_name_rows(changes, {soc.soc, "removed"}, soc.removed);
    for (const InterfaceChange& change : soc.changed)
      changes.rows.push_back(
          {soc.soc, join(some_differences(change.differences), "; "), change.optype});
  }
  add_table(page, "SoCs", soc_table(report));
  add_table(page, "Load order", load_order_table(report));
  add_table(page, "Packages", counts);
  add_table(page, "OpTypes", names);
  add_table(page, "Built-in OpTypes", changes);
}

}  // namespace

void write_markdown_report(std::ostream& stream, const Report& report) {
  std::vector<Entry> entries = entries_of(report);
  const Summary summary = summary_of(report, entries);
  put_worst_first(entries);
  MarkdownPage page(kMostPageBytes);
  page.add("", {opening_of(report, summary)}, "lines");
  page.add("", mapped(pair_summaries(report, kMostNamesInLine), pair_block), "pairs",
           kMostBytesOfOpeningPart);
  page.add("", mapped(lookup_entries(report), entry_block), "answers");
  // The parts after the entries are short, and must not be crowded out.
  MarkdownPage closing(kMostPageBytes);
  add_allowed(closing, allowed_names(report));
  closing.add(heading("Notes"), mapped(summary.notes, markdown_item), "notes",
              kMostBytesOfOpeningPart / 2);
  page.keep_room_for(closing.text());
  page.add(heading("Findings"), mapped(entries, entry_block), "entries");
  add_lists(page, report);
  stream << page.text() << closing.text();
}

}  // namespace optype_collector::internal
