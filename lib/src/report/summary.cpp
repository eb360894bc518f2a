#include "report/entries.h"

#include <fmt/format.h>

#include <array>
#include <unordered_set>

#include "model/package.h"
#include "model/spelling.h"
#include "model/verdict.h"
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
  std::vector<std::string> assumed;
  std::vector<std::string> nested;
  std::vector<std::string> clones;
  std::vector<std::string> names;  // Each PATH has its own diagnostic, and a project can have many.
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
        "If you override CANN on purpose, --fail-on breaking allows what breaks no caller.");
  sort_unique(names);
  if (!names.empty()) notes.push_back("Skipped unless given as a PATH: " + join(names));
  return notes;
}

std::string what_was_found(const Report& report, const std::vector<Entry>& entries) {
  std::unordered_set<std::string_view> allowed;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (conflict.allowed_reason) allowed.insert(conflict.optype);
    }
  }
  std::size_t conflicts = 0;
  std::size_t errors = 0;
  for (const Entry& entry : entries) {
    conflicts += entry.conflicts.size();
    // Those are allowed only on some SoCs.
    for (const std::string& name : entry.conflicts) allowed.erase(name);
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
  const std::string& cann = report.mode == Mode::diff ? report.diff_against : report.cann;
  return fmt::format("{} checked against {}{}", counted(operators.size(), "operator"),
                     cann.empty()             ? "no CANN"
                     : starts_with(cann, "@") ? "CANN " + cann
                                              : "the CANN in " + cann,
                     installed.empty() ? "" : " and " + counted(installed.size(), "package"));
}

PairSummary summary_of_pair(const PackagePair& pair) {
  const bool is_with_cann = pair.second == kBuiltinName;
  const bool is_all_same = pair.breaking.empty() && pair.different.empty() && pair.unknown.empty();
  PairSummary summary{fmt::format("{} and {}{}", pair.first, is_with_cann ? "CANN" : pair.second,
                                  is_with_cann ? ""
                                  : is_all_same
                                      ? " share names, of which a process gets only one side's"
                                      : " cannot share a process")};
  for (const auto& [label, names] :
       {std::pair("breaking", &pair.breaking), std::pair("different", &pair.different),
        std::pair("same", &pair.same), std::pair("unknown", &pair.unknown)}) {
    if (!names->empty()) summary.names.push_back({label, join(*names)});
  }
  return summary;
}

}  // namespace

bool is_about_the_run(const Diagnostic& diagnostic) {
  constexpr std::array kCodes = {code::kCatalogDerived,   code::kCatalogNearest,
                                 code::kFoldersSkipped,   code::kAssumedOneProject,
                                 code::kNestedProject,    code::kProjectFileEmpty,
                                 code::kNestedRepository, code::kProjectFileUnused,
                                 code::kGitUnavailable,   code::kBaseShallow};
  return any(kCodes, [&](const Code& each) { return has_code(diagnostic, each); });
}

Summary summary_of(const Report& report, const std::vector<Entry>& entries) {
  constexpr std::array kWords = {"OK", "FAILED", "ERROR"};
  Summary summary{notes_on_the_run(report), kWords.at(static_cast<std::size_t>(exit_code(report))),
                  what_was_found(report, entries) + "; " + what_was_checked(report)};
  if (report.project_file.empty()) return summary;
  const std::string longer = summary.rest + ", with " + report.project_file;
  if (summary.word.size() + longer.size() <= kBriefWidth || contains(longer, '/')) {
    summary.rest = longer;
  } else {
    summary.notes.push_back("The settings are those of " + report.project_file);
  }
  return summary;
}

std::vector<PairSummary> pair_summaries(const Report& report) {
  std::unordered_set<std::string_view> failing;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (!conflict.allowed_reason) failing.insert(conflict.optype);
    }
  }
  std::vector<PairSummary> summaries;
  if (failing.empty() || !report.written_allow_file.empty() ||
      (failing.size() < 2 && report.paths.size() < 2))
    return summaries;
  // Hundreds of packages make tens of thousands of pairs.
  constexpr std::size_t kMost = 50;
  for (std::size_t at = 0; at < std::min(kMost, report.pairs.size()); ++at)
    summaries.push_back(summary_of_pair(report.pairs[at]));
  if (report.pairs.size() > kMost) {
    summaries.push_back({fmt::format("{} more pairs conflict; --format json lists them",
                                     report.pairs.size() - kMost)});
  }
  for (std::size_t at = 0; at < std::min(kMost, report.unrelated_paths.size()); ++at) {
    const auto& [one, other] = report.unrelated_paths[at];
    summaries.push_back(
        {fmt::format("{} and {} share no name, so they can share a process", one, other)});
  }
  if (report.unrelated_paths.size() > kMost) {
    summaries.push_back(
        {fmt::format("{} more pairs share no name", report.unrelated_paths.size() - kMost)});
  }
  return summaries;
}

}  // namespace optype_collector::internal
