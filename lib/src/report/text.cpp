#include "report/text.h"

#include <fmt/format.h>

#include "model/accepting.h"
#include "model/providers.h"
#include "model/verdict.h"
#include "report/advice.h"
#include "report/text_documented.h"
#include "report/text_writer.h"
#include "report/wording.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::size_t kShortLabel = 9;

void write_resolution(TextWriter& out, const std::string& name, const Resolution& resolution) {
  out.field("OpType", name, kShortLabel);
  out.field("Winner", winner_text(resolution), kShortLabel);
  if (resolution.interfaces.match != InterfaceMatch::unknown) {
    out.field("Interface", interface_text(resolution.interfaces), kShortLabel);
    out.field("Meaning", effect_text(resolution.interfaces), kShortLabel);
  }
  if (!resolution.providers.empty()) out.table(provider_table(resolution));
  for (const std::string& note : not_loaded_notes(resolution)) out.line(note);
}

void write_resolutions(TextWriter& out, const Report& report, const SocReport& soc, Reader reader) {
  if (soc.conflicts.empty()) return;
  out.section("Resolution");
  // Whoever only installed the packages gets the same few sentences for many names.
  std::vector<std::string> for_installers;
  for (const Conflict& conflict : soc.conflicts) {
    if (&conflict != &soc.conflicts.front()) out.blank_line();
    write_resolution(out,
                     conflict.allowed_reason ? conflict.optype + " (allowed)" : conflict.optype,
                     conflict.resolution);
    if (conflict.allowed_reason || !report.written_allow_file.empty()) continue;
    const std::optional<EntryLine> advice = advice_on(report, conflict, reader);
    // Without a candidate there is always advice. A registration gets it since a free name is no
    // help.
    if (first_candidate(conflict.resolution) == nullptr) {
      if (!contains(for_installers, advice->text())) for_installers.push_back(advice->text());
    } else if (advice && subject_of(conflict.resolution).kind == Kind::registration) {
      out.line(advice->text());
    } else if (!conflict.suggestion.empty()) {
      out.line("A free name for it: " + conflict.suggestion);
    }
  }
  if (any(soc.conflicts, [](const Conflict& each) { return !each.allowed_reason; })) {
    const Fix accepting = how_to_accept(report);
    out.blank_line();
    out.line("Fix: Rename the operator in one package. If the override is meant, accept it " +
             accepting.words);
    out.line(accepting.command, std::string_view("  Fix: ").size());
  }
  for (const std::string& fix : for_installers) out.line("Or:  " + fix);
}

void write_lookups(TextWriter& out, const SocReport& soc, const std::vector<std::string>& also_on) {
  if (soc.lookups.empty()) return;
  out.section("Which");
  for (const Lookup& lookup : soc.lookups) {
    if (&lookup != &soc.lookups.front()) out.blank_line();
    write_resolution(out, lookup.name, lookup.resolution);
    for (const std::string& hint : lookup_hints(lookup)) out.line(hint);
  }
  if (also_on.empty()) return;
  out.blank_line();
  out.line("The same answer on: " + join(also_on));
}

/// The accepted conflicts and losses, with their reasons.
Table allowed_table(const SocReport& soc) {
  Table table{{"OpType", "Packages", "Reason"}, {}};
  for (const Conflict& conflict : soc.conflicts) {
    if (!conflict.allowed_reason) continue;
    table.rows.push_back(
        {conflict.optype, packages_text(conflict.resolution), *conflict.allowed_reason});
  }
  for (const Overwrite& overwrite : soc.overwrites) {
    for (const Loss& loss : overwrite.losses) {
      if (!loss.allowed_reason) continue;
      table.rows.push_back({loss.optype, overwrite.vendor + " (lost)", *loss.allowed_reason});
    }
  }
  return table;
}

bool is_hazard(const Report& report, const Diagnostic& diagnostic) {
  return report.mode == Mode::doctor && diagnostic.impact == Impact::finding;
}

void write_overwrites(TextWriter& out, const SocReport& soc) {
  if (soc.overwrites.empty()) return;
  out.section("Overwrite");
  for (const Overwrite& overwrite : soc.overwrites) {
    if (&overwrite != &soc.overwrites.front()) out.blank_line();
    out.field("Vendor", overwrite.vendor);
    out.field("Installed package", overwrite.installed_path);
    out.field("Replaced by", overwrite.candidate_path);
    out.count("Lost OpTypes", overwrite.losses.size());
    for (const Loss& loss : overwrite.losses) {
      out.bullets({loss.allowed_reason ? loss.optype + " (allowed)" : loss.optype});
    }
  }
}

void write_diff(TextWriter& out, const Report& report, const SocReport& soc) {
  if (soc.packages.empty()) return;
  out.section("Diff");
  out.field("From", report.cann);
  out.field("To", report.diff_against);
  out.count("Added OpTypes", soc.added.size());
  for (const std::string& name : soc.added) out.line("+ " + name, TextWriter::kItemIndent);
  out.count("Removed OpTypes", soc.removed.size());
  out.bullets(soc.removed);
  out.count("Changed interfaces", soc.changed.size());
  for (const InterfaceChange& change : soc.changed) {
    out.line(
        fmt::format("* {} ({})", change.optype, join(some_differences(change.differences), "; ")),
        TextWriter::kItemIndent);
  }
}

void write_soc(TextWriter& out, const Report& report, const SharedReport& shared) {
  const SocReport soc = unfolded(report, *shared.soc);
  write_scan_info(out, report, soc);
  write_sources(out, soc);
  if (is_list_mode(report.mode)) write_optype_list(out, report, soc);
  if (finds_conflicts(report.mode)) write_conflicts(out, report, soc);
  write_resolutions(out, report, soc, reader_of(report));
  write_lookups(out, soc, shared.also_on);
  write_overwrites(out, soc);
  if (const Table allowed = allowed_table(soc); !allowed.rows.empty()) {
    out.section("Allowed");
    out.table(allowed);
  }
  if (report.mode == Mode::diff) write_diff(out, report, soc);
}

void write_doctor(TextWriter& out, const Report& report) {
  if (report.load_order.empty()) return;
  out.section("Load Order");
  out.table(load_order_table(report));
  out.section("Hazards");
  bool found = false;
  for (const Diagnostic& each : report.diagnostics) {
    if (!is_hazard(report, each)) continue;
    if (found) out.blank_line();
    found = true;
    out.line(each.code + ": " + each.message);
    out.line("Where: " + place_text(each), TextWriter::kItemIndent);
    out.line("Fix: " + each.fix, TextWriter::kItemIndent);
  }
  if (!found) out.line(result_text(report, "No hazards found."));
}

void write_diagnostics(TextWriter& out, const Report& report, Severity severity,
                       const char* title) {
  bool started = false;
  for (const Diagnostic& each : report.diagnostics) {
    if (each.severity != severity || is_hazard(report, each)) continue;
    if (!started) out.section(title);
    started = true;
    out.line(each.impact == Impact::finding ? each.message + " (fails with --strict)"
                                            : each.message);
    if (each.line != 0) out.line("Where: " + place_text(each), TextWriter::kItemIndent);
    if (!each.fix.empty()) out.line("Fix: " + each.fix, TextWriter::kItemIndent);
  }
}

}  // namespace

void write_text_report(std::ostream& stream, const Report& report) {
  TextWriter out(stream);
  for (const SharedReport& shared : share_reports(report)) {
    // A snapshot of all SoCs would repeat these sections to no purpose.
    if (report.mode != Mode::snapshot) write_soc(out, report, shared);
  }
  if (!report.supported_socs.empty()) {
    out.section("SoC List");
    out.table(soc_table(report));
  }
  write_doctor(out, report);
  if (const std::vector<EntryLine> advice = advice_on_all(report, reader_of(report));
      !advice.empty()) {
    out.section("Advice");
    for (const EntryLine& line : advice) out.line(line.text());
  }
  if (!report.written_snapshot.empty()) {
    out.section("Snapshot");
    out.field("Written", report.written_snapshot);
    out.field("From", report.cann);
    out.count("SoCs", report.socs.size());
  }
  if (!report.project_file.empty()) {
    out.section("Project File");
    out.field("Settings from", report.project_file);
  }
  if (!report.written_allow_file.empty()) {
    out.section("Allow File");
    out.field("Written", report.written_allow_file);
    out.line(is_allow_file_found_by_default(report)
                 ? "Replace each TODO reason."
                 : "Replace each TODO reason, then pass the file with --allow.");
  }
  write_diagnostics(out, report, Severity::warning, "Warnings");
  write_diagnostics(out, report, Severity::error, "Errors");
  out.finish();
}

}  // namespace optype_collector::internal
