#include "report/summary.h"

#include <fmt/format.h>

#include <array>
#include <unordered_set>

#include "model/package.h"
#include "model/spelling.h"
#include "model/verdict.h"
#include "report/advice.h"
#include "report/entries.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The names that fail the run, and that `--fail-on breaking` would allow on some SoC.
std::size_t count_harmless_overrides(const Report& report) {
  std::unordered_set<std::string_view> names;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& each : soc.conflicts) {
      const Resolution& resolution = original_of(report, each).resolution;
      if (outcome_of(report, each) == Outcome::failed && breaks_no_caller(resolution.interfaces) &&
          any(resolution.providers, [](const Provider& one) { return is_builtin(one.activation); }))
        names.insert(each.optype);
    }
  }
  return names.size();
}

std::vector<std::string> notes_on_the_run(const Report& report) {
  std::vector<std::string> notes;
  // Each PATH has diagnostics of its own, and a run can have many PATHs. So the items of these four
  // codes are gathered into one note for each code.
  std::vector<std::string> assumed;
  std::vector<std::string> nested;
  std::vector<std::string> clones;
  std::vector<std::string> names;  // of the folders that were skipped
  for (const Diagnostic& each : report.diagnostics) {
    if (has_code(each, code::kFoldersSkipped) && !each.items.empty()) {
      append(names, each.items);
    } else if (has_code(each, code::kAssumedOneProject) && !each.items.empty()) {
      append(assumed, missing_from(each.items, assumed));
    } else if (has_code(each, code::kNestedProject) && !each.items.empty()) {
      append(nested, each.items);
    } else if (has_code(each, code::kNestedRepository) && !each.items.empty()) {
      append(clones, each.items);
    } else if (is_about_the_run(each)) {
      notes.push_back(each.message);
    }
  }
  if (!nested.empty())
    notes.push_back("Other projects, whose optypes.json is not applied: " + join_some(nested));
  if (!clones.empty())
    notes.push_back("Other projects, since each is a git repository: " + join_some(clones));
  if (!assumed.empty())
    notes.push_back("Assumed to be one project; vendor names of their own settle it: " +
                    join_some(assumed));
  if (count_harmless_overrides(report) > 1)
    notes.emplace_back(
        "If you override CANN on purpose, --fail-on breaking allows each operator that takes the "
        "same arguments. Its defaults and dtypes may still differ.");
  sort_unique(names);
  if (!names.empty()) notes.push_back("Skipped unless given as a PATH: " + join(names));
  return notes;
}

std::string what_was_found(const Report& report, const std::vector<Entry>& entries) {
  std::vector<AllowedName> allowed = allowed_names(report);
  // The verdict counts allowed conflicts. A loss, a name that an install would remove, is no
  // conflict.
  remove_where(allowed, [](const AllowedName& each) { return each.is_loss; });
  std::size_t conflicts = 0;
  std::size_t errors = 0;
  for (const Entry& entry : entries) {
    conflicts += entry.conflicts.size();

    if (entry.conflicts.empty() && entry.level == Severity::error) ++errors;
  }
  const int code = exit_code(report);
  if (code == 0 && !report.written_allow_file.empty())
    return fmt::format(": {} written to the allow file", counted(conflicts, "conflict"));
  if (code == 0 && !is_complete(report)) return ", but not all was read";

  std::vector<std::string> counts;
  if (conflicts > 0) counts.push_back(counted(conflicts, "conflict"));
  if (errors > 0) counts.push_back(counted(errors, conflicts > 0 ? "other error" : "error"));
  if (counts.empty()) counts.emplace_back("no conflict");
  if (errors == 0 && !allowed.empty()) counts.push_back(fmt::format("{} allowed", allowed.size()));
  return ": " + join(counts);
}

std::string what_was_checked(const Report& report) {
  // A check is of the candidates, against everything else. The other modes check every package.
  std::unordered_set<std::string_view> operators;
  std::unordered_set<std::string_view> installed;
  for (const SocReport& soc : report.socs) {
    for (const PackageReport& package : soc.packages) {
      if (package.type == PackageType::builtin) continue;
      if (report.mode == Mode::check && !is_candidate(package.activation)) {
        installed.insert(package.path);
      } else {
        operators.insert(package.optypes.begin(), package.optypes.end());
      }
    }
  }
  // `--diff` checks against the other CANN that it names. A leading `@` marks a release of the
  // catalog, and anything else is a path.
  const std::string& cann = report.mode == Mode::diff ? report.diff_against : report.cann;
  return fmt::format("{} checked against {}{}", counted(operators.size(), "operator"),
                     cann.empty()             ? "no CANN"
                     : starts_with(cann, "@") ? "CANN " + cann
                                              : "the CANN in " + cann,
                     installed.empty() ? "" : " and " + counted(installed.size(), "package"));
}

}  // namespace

Summary summary_of(const Report& report, const std::vector<Entry>& entries) {
  constexpr std::array kWords = {"OK", "FAILED", "ERROR"};
  Summary summary{{},
                  kWords.at(static_cast<std::size_t>(exit_code(report))),
                  what_was_found(report, entries) + "; " + what_was_checked(report)};
  for (std::string& note : notes_on_the_run(report)) summary.notes.push_back({{}, std::move(note)});
  if (any(entries, [](const Entry& each) { return each.rule == kConflictRule; }))
    append(summary.notes, advice_on_all(report, reader_of(report)));
  if (report.project_file.empty()) return summary;
  const std::string longer = summary.rest + ", with " + report.project_file;
  // The project file is named in the verdict if that fits. A verdict that holds a path may pass the
  // width anyway, since a path is never broken.
  if (summary.word.size() + longer.size() <= kBriefWidth || contains(longer, '/')) {
    summary.rest = longer;
  } else {
    summary.notes.push_back(
        {{}, "The settings are those of", {Literal::Role::path, report.project_file}});
  }
  return summary;
}

}  // namespace optype_collector::internal
