#include <fmt/format.h>

#include "model/package.h"
#include "model/verdict.h"
#include "optype_collector/names.h"
#include "report/entries.h"
#include "report/formats.h"
#include "report/wording.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Safe in a table cell or after other text, which is the only place where users' text goes.
std::string markdown_text(std::string_view raw) {
  const std::string text = printable(raw);
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const std::string_view before = std::string_view(text).substr(0, at);
    const bool word_follows = at + 1 < text.size() && is_alphanumeric(text[at + 1]);
    const bool is_emphasis =
        c == '_' && !(word_follows && at > 0 && is_alphanumeric(before.back()));
    const bool starts_link = (c == ':' && at + 1 < text.size() && text[at + 1] != ' ') ||
                             (c == '.' && ends_with(before, "www"));
    if (c == '<' || c == '>' || c == '&') {
      result += fmt::format("&#{};", static_cast<int>(c));
      continue;
    }
    if (is_emphasis || starts_link || contains(std::string_view("\\`*[]|~$@#"), c)) result += '\\';
    result += c;
  }
  return result;
}

class MarkdownWriter {
 public:
  explicit MarkdownWriter(std::ostream& out) : out_(out) {}

  void heading(const char* level, std::string_view title) {
    out_ << fmt::format("{} {}\n\n", level, markdown_text(title));
  }

  /// `text` must start with our own words, so that it cannot open a list or a quote.
  void paragraph(std::string_view text) { out_ << markdown_text(text) << "\n\n"; }

  /// An empty table is left out, with its title.
  void table(const char* title, const Table& table) {
    if (table.rows.empty()) return;
    out_ << fmt::format("**{}**\n\n", title);
    row(table.header);
    row(Row(table.header.size(), "---"));
    for (const Row& cells : table.rows) row(cells);
    out_ << '\n';
  }

 private:
  void row(const Row& cells) {
    for (const std::string& cell : cells) out_ << "| " + markdown_text(cell) + " ";
    out_ << "|\n";
  }

  std::ostream& out_;
};

Row resolution_row(const std::string& name, const Resolution& resolution) {
  std::vector<std::string> providers;
  for (const Row& row : provider_table(resolution).rows) {
    providers.push_back(fmt::format("{} ({}, {}): {}", row[1], row[2], row[0], row[3]));
  }
  std::string interface = interface_text(resolution.interfaces);
  if (resolution.interfaces.match != InterfaceMatch::unknown)
    interface += ": " + effect_text(resolution.interfaces);
  return {name, winner_text(resolution), interface, join(providers, "; ")};
}

/// The command goes last, so that nothing after it is taken for a part of it.
std::string advice_cell(std::vector<EntryLine> advice) {
  std::stable_partition(advice.begin(), advice.end(),
                        [](const EntryLine& each) { return !each.is_command; });
  std::vector<std::string> parts;
  for (const EntryLine& line : advice) {
    parts.push_back(line.is_command ? line.label + ": " + line.text
                                    : line.text + (ends_with(line.text, ".") ? "" : "."));
  }
  return join(parts, " ");
}

Table conflict_table(const Report& report, const SocReport& soc, bool allowed) {
  Table table{{"OpType", "Winner", "Interface", "Declared by", allowed ? "Reason" : "Fix"}, {}};
  for (const Conflict& conflict : soc.conflicts) {
    if (conflict.allowed_reason.has_value() != allowed) continue;
    table.rows.emplace_back(resolution_row(conflict.optype, conflict.resolution))
        .push_back(allowed ? *conflict.allowed_reason : advice_cell(advice_on(report, conflict)));
  }
  return table;
}

Table lookup_table(const SocReport& soc) {
  Table table{{"Name", "Winner", "Interface", "Declared by", "Hints"}, {}};
  for (const Lookup& lookup : soc.lookups) {
    std::vector<std::string> hints = not_loaded_notes(lookup.resolution);
    append(hints, lookup_hints(lookup));
    table.rows.emplace_back(resolution_row(lookup.name, lookup.resolution))
        .push_back(join(hints, " "));
  }
  return table;
}

Table loss_table(const SocReport& soc) {
  Table table{{"Lost OpType", "Installed package", "Replaced by", "Allowed because"}, {}};
  for (const Overwrite& overwrite : soc.overwrites) {
    for (const Loss& loss : overwrite.losses) {
      table.rows.push_back({loss.optype, overwrite.installed_path, overwrite.candidate_path,
                            loss.allowed_reason.value_or("-")});
    }
  }
  return table;
}

Table package_table(const Report& report, const SocReport& soc) {
  Table table{{"Package", "Loaded", "OpTypes", "Path"}, {}};
  if (is_list_mode(report.mode)) table.header.emplace_back("Names");
  for (const PackageReport& package : soc.packages) {
    Row& row =
        table.rows.emplace_back(Row{label_of(package), is_loaded(package.activation) ? "yes" : "no",
                                    std::to_string(package.optypes.size()), package.path});
    if (is_list_mode(report.mode)) row.push_back(join(package.optypes));
  }
  return table;
}

Table diagnostic_table(const Report& report, Severity severity, bool findings) {
  Table table{{"Code", "Message", "Path", "Fix"}, {}};
  for (const Diagnostic& each : report.diagnostics) {
    if (each.severity != severity || (each.impact == Impact::finding) != findings) continue;
    table.rows.push_back({each.code, each.message, place_text(each), each.fix});
  }
  return table;
}

void write_soc(MarkdownWriter& out, const Report& report, const SocReport& soc) {
  out.heading("###", soc.soc);
  out.table("Conflicts", conflict_table(report, soc, false));
  out.table("Allowed", conflict_table(report, soc, true));
  out.table("Overwrite", loss_table(soc));
  out.table("Which", lookup_table(soc));
  if (report.mode == Mode::diff && !soc.packages.empty()) {
    out.table("Built-in OpTypes",
              {{"Change", "Count", "Names"},
               {{"added", std::to_string(soc.added.size()), join(soc.added)},
                {"removed", std::to_string(soc.removed.size()), join(soc.removed)}}});
    Table changes{{"OpType", "Differences"}, {}};
    for (const InterfaceChange& change : soc.changed) {
      changes.rows.push_back({change.optype, join(some_differences(change.differences), "; ")});
    }
    out.table("Changed interfaces", changes);
  }
  out.table("Packages", package_table(report, soc));
}

void write_summary(MarkdownWriter& out, const Report& report) {
  Table table{{"Pair", "Shared names"}, {}};
  for (const PairSummary& pair : pair_summaries(report)) {
    std::vector<std::string> grades;
    for (const EntryLine& line : pair.names) grades.push_back(line.label + ": " + line.text);
    table.rows.push_back({pair.heading, grades.empty() ? "-" : join(grades, "; ")});
  }
  if (table.rows.empty()) return;
  out.table("Summary", table);
  out.paragraph(summary_of(report, entries_of(report)).verdict());
}

const char* verdict(const Report& report) {
  if (exit_code(report) == 2) return "error";
  if (exit_code(report) == 1) return "failed";
  return is_complete(report) ? "passed" : "incomplete";
}

}  // namespace

void write_markdown_report(std::ostream& stream, const Report& report) {
  MarkdownWriter out(stream);
  out.heading("##", fmt::format("optype_collector {}: {}", name_of(report.mode), verdict(report)));
  out.paragraph(fmt::format("Exit code {}, scope {}, CANN {}", exit_code(report),
                            name_of(report.scope), report.cann.empty() ? "not set" : report.cann));
  if (!report.project_file.empty()) out.paragraph("Project file: " + report.project_file);
  const std::string written = report.written_snapshot + report.written_allow_file;
  if (!written.empty()) out.paragraph("Written: " + written);
  out.table("Errors", diagnostic_table(report, Severity::error, false));
  out.table("Findings", diagnostic_table(report, Severity::warning, true));
  out.table("Warnings", diagnostic_table(report, Severity::warning, false));
  out.table("SoCs", soc_table(report));
  out.table("Load order", load_order_table(report));
  for (const SocReport& soc : report.socs) {
    if (!soc.packages.empty()) write_soc(out, report, unfolded(report, soc));
  }
  write_summary(out, report);
}

}  // namespace optype_collector::internal
