#include "commands/detect.h"

#include <fmt/format.h>

#include "advice/name_history.h"
#include "advice/source_alarms.h"
#include "advice/stale_builds.h"
#include "advice/suggestions.h"
#include "cann/catalog.h"
#include "commands/scan.h"
#include "conflicts/completeness.h"
#include "conflicts/conflict_finder.h"
#include "conflicts/conflicts.h"
#include "conflicts/targets.h"
#include "model/providers.h"
#include "policy/base_policy.h"
#include "util/containers.h"
#include "util/text.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

/// Whose conflicts fail the run.
enum class Counted { every_conflict, those_of_candidates };

class Detection {
 public:
  Detection(const WorkspaceState& workspace, const Question& question, Counted counted)
      : workspace_(workspace), question_(question), counted_(counted), scan_(workspace, question) {}

  Findings run() {
    // Every conflict is looked for, so the policy may also fail the run for a stale allow entry.
    scan_.findings().is_gate = true;
    scan_.add_unread_config(Unread::side_file);
    std::vector<SocScan> socs =
        scan_.select_socs(question_.socs, SocRule::follow_packages, {&*workspace_.install});
    detect_on_each(socs);
    if (question_.searched == Scope::full) add_source_alarms();
    scan_.check_coverage();
    append(scan_.diagnostics(), find_operators_not_built(workspace_.custom));
    scan_.add_documented_notes(socs);
    if (!scan_.findings().scanned.empty() && !has_subject(socs)) {
      scan_.diagnostics().push_back(diagnose(
          code::kNothingChecked,
          "Nothing was checked: no custom package declares anything for the requested SoCs."));
    }
    Findings findings = scan_.finish(std::move(socs));
    date_conflicts(findings.report.socs, *workspace_.install);
    suggest_names(findings.report.socs, workspace_, compiled_catalog());
    return findings;
  }

 private:
  [[nodiscard]] bool counts(const Conflict& conflict) const {
    return counted_ == Counted::every_conflict || first_candidate(conflict.resolution) != nullptr;
  }

  /// Whether a package whose conflicts count had anything to check.
  [[nodiscard]] bool has_subject(const std::vector<SocScan>& socs) const {
    if (counted_ == Counted::every_conflict) return scan_.has_custom_source(socs);
    // A PATH that gave no candidate has its own error, so "Nothing was checked" would only repeat
    // it.
    return has_error(workspace_.diagnostics) || any(socs, [](const SocScan& soc) {
             return any(soc.packages,
                        [](const Package* package) { return is_candidate(package->activation); });
           });
  }

  void add_source_alarms() {
    for (const Package& package : workspace_.custom) {
      append(scan_.diagnostics(), find_source_alarms(package, workspace_.install->builtin));
      for (const Package& other : workspace_.custom) {
        if (!are_one_project(package.origin, other.origin))
          append(scan_.diagnostics(), find_possible_api_clashes(package, other));
      }
    }
  }

  void detect_on_each(std::vector<SocScan>& socs) {
    for (SocScan& soc : socs) {
      if (soc.target.is_supported) add_packages(soc);
    }
    ConflictFinder finder(socs);
    const SimilarNames similar =
        counted_ == Counted::every_conflict ? SimilarNames::all : SimilarNames::with_a_candidate;
    // The doubts are warnings of similar names and of operators that are defined twice. They do not
    // depend on the conflicts, so both are searched at once.
    auto pending = in_background([&] { return finder.doubts(similar); });
    finder.find([&](std::size_t /*soc*/, const Conflict& conflict) { return counts(conflict); });
    std::vector<Diagnostics> doubts = pending.get();
    for (std::size_t at = 0; at < socs.size(); ++at) {
      for (const Conflict& each : socs[at].report.conflicts)
        append(scan_.diagnostics(), find_other_soc_shadows(each.optype, each.resolution));
      append(scan_.diagnostics(), std::move(doubts[at]));
    }
  }

  void add_packages(SocScan& soc) {
    const Package& builtin = workspace_.install->builtin;
    scan_.add_package(soc, builtin);
    add(scan_.diagnostics(), check_builtin_has_names(builtin, soc.view));
    scan_.add_custom_packages(soc);
    append(scan_.diagnostics(), check_builtin_has_kinds(builtin, workspace_.custom, soc.view));
  }

  const WorkspaceState& workspace_;
  const Question& question_;
  Counted counted_;
  Scan scan_;
};

/// The conflicts of the candidates, and the warnings about their names.
Findings check_candidates(const WorkspaceState& workspace, const Question& question) {
  Findings findings = Detection(workspace, question, Counted::those_of_candidates).run();
  append(findings.report.diagnostics,
         find_names_taken_later(findings.report.socs, workspace, question.searched));
  append(findings.report.diagnostics, find_outdated_installs(workspace, findings.scanned));
  return findings;
}

}  // namespace

Findings detect_conflicts(const WorkspaceState& workspace, const Question& question) {
  Findings findings = Detection(workspace, question, Counted::every_conflict).run();
  add(findings.report.diagnostics, check_generation(question.socs, findings.scanned, workspace));
  return findings;
}

Findings check(const WorkspaceState& workspace, const Question& question) {
  Findings findings = check_candidates(workspace, question);
  Diagnostics& diagnostics = findings.report.diagnostics;
  // The base is checked on the same SoCs, so that the policy can tell which conflicts are new.
  if (workspace.base && workspace.base->workspace->is_open && !findings.scanned.empty()) {
    Question earlier{question.mode, findings.scanned, question.scope, question.searched};
    // Listing CANN's names is most of the time of a check, and the base's lists are not shown.
    earlier.lists_builtin_optypes = false;
    findings.base = check_candidates(*workspace.base->workspace, earlier).report;
    remove_warnings_of_base(diagnostics, findings.base->diagnostics);
  }
  append(diagnostics, find_names_in_use(workspace));
  append(diagnostics, workspace.old_names);
  return findings;
}

}  // namespace optype_collector::internal
