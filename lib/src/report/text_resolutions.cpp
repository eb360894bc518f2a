#include "report/text_resolutions.h"

#include <map>

#include "model/providers.h"
#include "report/advice.h"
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

void write_authors_advice(TextWriter& out, const Conflict& conflict,
                          const std::vector<EntryLine>& advice) {
  if (subject_of(conflict.resolution).kind == Kind::registration) {
    out.line(advice.front().text);
  } else if (!conflict.suggestion.empty()) {
    out.line("A free name for it: " + conflict.suggestion);
  }
  for (auto line = advice.begin() + 1; line != advice.end(); ++line)
    out.line(line->is_command ? line->label + ": " + line->text : line->text);
}

/// All that the SoC's answers say, but for their files, which are named after the SoC.
std::vector<Row> answer_of(const SocReport& soc) {
  std::vector<Row> answer;
  for (const Lookup& lookup : soc.lookups) {
    const Resolution& resolution = lookup.resolution;
    answer.push_back({lookup.name, winner_text(resolution), interface_text(resolution.interfaces),
                      effect_text(resolution.interfaces)});
    for (Row& row : provider_table(resolution).rows) {
      row.pop_back();
      answer.push_back(std::move(row));
    }
    answer.push_back(lookup_hints(lookup));
  }
  for (const Overwrite& overwrite : soc.overwrites) {
    Row& losses = answer.emplace_back(Row{overwrite.installed_path});
    for (const Loss& loss : overwrite.losses) losses.push_back(loss.optype);
  }
  return answer;
}

}  // namespace

void write_resolutions(TextWriter& out, const Report& report, const SocReport& soc) {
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
    const std::vector<EntryLine> advice = advice_on(report, conflict);
    if (first_candidate(conflict.resolution) != nullptr) {
      write_authors_advice(out, conflict, advice);
    } else if (!contains(for_installers, advice.front().text)) {
      for_installers.push_back(advice.front().text);
    }
  }
  if (any(soc.conflicts, [](const Conflict& each) { return !each.allowed_reason; })) {
    out.blank_line();
    out.line("Fix: Rename the operator in one package. If the override is meant, accept it with");
    out.line("--allow; --write-allow drafts the file.", 7);
  }
  for (const std::string& fix : for_installers) out.line("Or:  " + fix);
}

std::vector<SharedReport> share_reports(const Report& report) {
  std::vector<SharedReport> shared;
  std::map<std::vector<Row>, std::size_t> index_by_answer;
  for (const SocReport& soc : report.socs) {
    std::size_t index = shared.size();
    if (!soc.is_named && !soc.lookups.empty())
      index = index_by_answer.try_emplace(answer_of(soc), index).first->second;
    if (index == shared.size()) {
      shared.push_back({&soc});
    } else {
      shared[index].also_on.push_back(soc.soc);
    }
  }
  return shared;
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

}  // namespace optype_collector::internal
