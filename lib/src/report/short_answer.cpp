#include "report/short_answer.h"

#include <fmt/format.h>

#include <map>

#include "model/package.h"
#include "model/verdict.h"
#include "report/text_writer.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Writes paragraphs of a heading and labelled lines, for a terminal of 80 columns.
struct AnswerWriter {
  Colour colour;
  std::string text = {};

  void heading(const std::string& words) {
    if (!text.empty()) text += '\n';
    for (const std::string& line : wrapped(log_safe(words), kColumns, kColumns))
      text +=
          colour == Colour::on ? "\x1b[1m" + log_safe(line) + "\x1b[0m\n" : log_safe(line) + '\n';
  }

  void detail(const EntryLine& content) {
    if (content.text().empty()) return;
    // Only the first line shows the label. The others leave its column blank.
    std::string label = content.label + ":";
    for (const std::string& line : wrapped(content, kColumns - kMargin, kColumns - kMargin))
      text += fmt::format("  {:<{}}{}\n", std::exchange(label, ""), kMargin - 2, line);
  }

  void detail(const char* label, const std::string& words) { detail({label, words}); }

  void path(const char* label, const std::string& place) {
    detail({label, {}, {Literal::Role::path, place}});
  }

  static constexpr std::size_t kColumns = 80;
  static constexpr std::size_t kMargin = 9;
};

template <typename Party>
std::string party_name(const Party& party) {
  return is_builtin(party.activation) ? "CANN" : label_of(party);
}

/// The answer in one sentence, but for its SoCs.
std::string answer_in_a_phrase(const Lookup& lookup) {
  const Resolution& resolution = lookup.resolution;
  if (!is_answered(lookup))
    return (lookup.lacks_api ? "aclnn" : "") + lookup.name + " is not available";
  if (!resolution.winner) return lookup.name + " has no fixed winner";
  const Provider& winner = *winner_of(resolution);
  if (winner.kind == Kind::prototype && first_loaded(resolution, Kind::aclnn) == nullptr)
    return fmt::format("{} is declared by {}, but has no kernel", lookup.name, party_name(winner));
  // A note, such as a hazard or a missing compiled kernel, makes the answer less than certain.
  return fmt::format("{} {} from {}", lookup.name, lookup.notes.empty() ? "comes" : "should come",
                     party_name(winner));
}

void write_winner(AnswerWriter& out, const Resolution& resolution) {
  const Provider& winner = *winner_of(resolution);
  out.path("File", place_text(winner));
  const Provider* api = first_loaded(resolution, Kind::aclnn);
  for (const Provider* each : one_provider_per_package(resolution)) {
    if (!can_serve(*each) || each->package_index == winner.package_index) continue;
    const bool has_api = api != nullptr && api->package_index == each->package_index;
    out.detail("Also", party_name(*each) + (has_api ? " serves its API." : " has it too."));
  }
}

/// The answer for one name. Its hazards are not written here, since they stand among the warnings.
void write_answer(AnswerWriter& out, Lookup lookup, Row socs) {
  out.heading(fmt::format("{} on {}.", answer_in_a_phrase(lookup), listed(std::move(socs))));
  // This SoC lacks a name that another has. That fails nothing, so the heading is enough.
  if (lookup.found_on_other_soc) return;
  // What was pasted may be a whole traceback, so it is not repeated. It is cleared, since
  // `lookup_hints` would quote it.
  if (!std::exchange(lookup.typed, "").empty())
    out.detail("Name", "Your text was taken for " + lookup.name + ".");
  if (is_answered(lookup)) out.detail("Why", lookup.resolution.reason);
  if (is_answered(lookup) && lookup.resolution.winner) write_winner(out, lookup.resolution);
  // The first notes repeat the hazards, one each, as `note_hazards` made them.
  const auto told =
      static_cast<std::ptrdiff_t>(std::min(lookup.hazards.size(), lookup.notes.size()));
  lookup.notes.erase(lookup.notes.begin(), lookup.notes.begin() + told);
  for (const std::string& note : not_loaded_notes(lookup.resolution)) out.detail("Note", note);
  for (const std::string& note : lookup_hints(lookup)) out.detail("Note", note);
}

/// Writes the diagnostics, and returns how many paragraphs that took. Warnings that differ only in
/// their operator share one.
std::size_t write_findings(AnswerWriter& out, const char* level, const Diagnostics& diagnostics) {
  // The operators of each paragraph. The first diagnostic of a paragraph takes them all, which
  // leaves none for the later ones, and so those are skipped.
  std::map<Row, Row> others_by_place;
  const auto others_of = [&](const Diagnostic& each) -> Row& {
    const bool may_fold = !each.optype.empty() && each.impact == Impact::none;
    return others_by_place[{each.code, each.path, may_fold ? each.fix : each.message}];
  };
  for (const Diagnostic& each : diagnostics) others_of(each).push_back(each.optype);
  for (const Diagnostic& each : diagnostics) {
    Row others = std::exchange(others_of(each), {});
    if (others.empty()) continue;
    // The message of one of Huawei's errors starts with `Error: `, which would repeat the level.
    // Its `subject` is the message without that.
    const bool has_level = each.path.empty() && !each.subject.empty();
    out.heading(
        fmt::format("{}: {} [{}]", level, has_level ? each.subject : each.message, each.code));
    sort_unique(others);
    remove_where(others, [&](const std::string& name) { return name == each.optype; });
    if (!others.empty()) out.detail("Also", "The same goes for " + listed(others) + ".");
    // A diagnostic with a `subject` has its path, if any, in the message already.
    if (each.subject.empty()) out.path("Where", place_text(each));
    out.detail(fix_line(each));
  }
  return others_by_place.size();
}

}  // namespace

std::string short_answer(const Report& report, Colour colour) {
  AnswerWriter out{colour};
  std::map<Outcome, Diagnostics> found;
  // The second pass writes the SoCs that lack a name which another SoC has, so that they come last.
  for (const bool is_excused : {false, true}) {
    for (auto& [soc, socs] : share_reports(report)) {
      socs.insert(socs.begin(), soc->soc);
      for (const Lookup& lookup : soc->lookups) {
        if (lookup.found_on_other_soc != is_excused) continue;
        write_answer(out, lookup, socs);
        // A hazard does not fail `--which`, so it is shown among the warnings.
        append(found[Outcome::passed], lookup.hazards);
      }
    }
  }
  for (const Diagnostic& each : report.diagnostics) found[outcome_of(report, each)].push_back(each);
  const std::size_t errors = write_findings(out, "error", found[Outcome::error]);
  const std::size_t hazards = write_findings(out, "hazard", found[Outcome::failed]);
  const std::size_t warnings = write_findings(out, "warning", found[Outcome::passed]);

  Row order;
  for (const PackageInfo& package : report.load_order) {
    if (is_loaded(package.activation)) order.push_back(party_name(package));
  }
  if (!out.text.empty()) out.text += '\n';
  out.detail("Order", join(order, ", then "));
  out.path("CANN", report.cann);
  const bool passes = exit_code(report) == 0;
  std::string verdict = report.mode == Mode::doctor ? "OK: no hazards" : "OK: found";
  if (!passes) verdict = "FAILED: " + (hazards > 0 ? counted(hazards, "hazard") : "not found");
  if (errors > 0) verdict = "ERROR: " + counted(errors, "error");
  if (warnings > 0) verdict += (passes ? ", but " : ", and ") + counted(warnings, "warning");
  if (errors == 0 && !is_complete(report)) verdict += "; not all was read";
  return out.text + verdict + '\n';
}

}  // namespace optype_collector::internal
