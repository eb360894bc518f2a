#include "policy/policy.h"

#include <fmt/format.h>

#include <tuple>

#include "cann/soc_names.h"
#include "model/verdict.h"
#include "optype_collector/names.h"
#include "policy/allow_advice.h"
#include "policy/allow_update.h"
#include "policy/base_policy.h"
#include "policy/pairs.h"
#include "policy/stale_entries.h"
#include "policy/unlisted_builds.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A warning for each install that loses operators which no entry accepts, with all the SoCs on
/// which it loses the same ones.
Diagnostics judge_losses(Report& report, AllowList& allow) {
  // By the candidate's path, the installed package's path, and the lost operators.
  std::map<std::tuple<std::string, std::string, std::vector<std::string>>, Socs> losses;
  for (SocReport& soc : report.socs) {
    for (Overwrite& overwrite : soc.overwrites) {
      std::vector<std::string> unaccepted;
      for (Loss& loss : overwrite.losses) {
        loss.allowed_reason = allow.accept_name(loss.optype, overwrite.vendor, soc.folder);
        if (!loss.allowed_reason) unaccepted.push_back(loss.optype);
      }
      if (!unaccepted.empty())
        losses[{overwrite.candidate_path, overwrite.installed_path, unaccepted}].push_back(
            soc.folder);
    }
  }
  Diagnostics warnings;
  for (const auto& [loss, socs] : losses) {
    const auto& [candidate, installed, optypes] = loss;
    warnings.push_back(
        diagnose(code::kOverwrite, fmt::format("Installing {} would replace {}, and on {} lose: {}",
                                               candidate, installed, join(socs), join(optypes)))
            .in(installed));
  }
  return warnings;
}

/// True if the name has conflicts, and each of them is accepted.
bool is_accepted_on_every_soc(const std::string& optype, const Report& report) {
  bool is_accepted = false;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (conflict.optype != optype) continue;
      if (!conflict.allowed_reason) return false;
      is_accepted = true;
    }
  }
  return is_accepted;
}

bool is_allowed_by_fail_on(const Conflict& conflict, const Policy& policy) {
  return policy.fail_on == FailOn::breaking && breaks_no_caller(conflict.resolution.interfaces);
}

/// Gives each conflict its reason, if an entry, the base or `--fail-on` allows it.
void judge_conflicts(Findings& findings, AllowList& allow, const Policy& policy,
                     const WorkspaceState& workspace) {
  Report& report = findings.report;
  std::optional<BaseJudge> base;
  if (findings.base) base.emplace(*findings.base, workspace);
  std::vector<std::string> differing;
  for (SocReport& soc : report.socs) {
    for (Conflict& conflict : soc.conflicts) {
      const Conflict& original = original_of(report, conflict);
      std::optional<std::string>& reason = conflict.allowed_reason;
      reason = allow.accept(original, soc.folder);
      if (!reason && base) reason = base->accept(original, soc, report.diagnostics);
      if (!reason && is_allowed_by_fail_on(original, policy)) {
        reason =
            "It has no breaking difference, and only those fail this run (--fail-on breaking). "
            "Defaults and dtypes may still differ.";
        if (!original.resolution.interfaces.differing.empty()) differing.push_back(conflict.optype);
      }
      if (!reason) allow.note_near_misses(original, soc.folder);
    }
  }
  if (differing.empty()) return;
  sort_unique(differing);
  constexpr std::size_t kMostNamed = 50;
  report.diagnostics.push_back(
      diagnose(code::kDifferencesAllowed,
               "Allowed by --fail-on breaking, although their defaults or dtypes differ: " +
                   join_some(differing, kMostNamed)));
}

void apply_allow_list(Findings& findings, AllowList& allow, const Policy& policy,
                      const WorkspaceState& workspace) {
  Report& report = findings.report;
  Diagnostics& diagnostics = report.diagnostics;
  judge_conflicts(findings, allow, policy, workspace);
  append(diagnostics, judge_losses(report, allow));
  // In a diff, a conflict that would gain a difference is told of only if nothing would allow it
  // then.
  for (ChangingConflict& each : findings.changing_conflicts) {
    if (!allow.accept(each.conflict, each.folder) && !is_allowed_by_fail_on(each.conflict, policy))
      diagnostics.push_back(std::move(each.warning));
  }
  // An entry also settles these warnings about a name. Any entry for the name covers a later
  // release, and one that lists `@candidate` covers a half-done rename. `other-soc-shadows` goes
  // once all conflicts of its name are allowed.
  remove_where(diagnostics, [&](const Diagnostic& each) {
    return (has_code(each, code::kNameTakenLater) && allow.accept_name(each.optype)) ||
           (has_code(each, code::kHalfRenamed) && allow.accept_name(each.optype, kAnyCandidate)) ||
           (has_code(each, code::kOtherSocShadows) &&
            is_accepted_on_every_soc(each.optype, report));
  });
  // In a narrower scope no entry is called stale, since it may be for a kind that was not searched.
  if (findings.is_gate && findings.searched == Scope::full)
    append(diagnostics, find_stale_entries(allow, report, workspace));
  append(diagnostics, allow.entry_warnings());
}

void apply_strictness(Findings& findings, const Policy& policy) {
  Report& report = findings.report;
  if (!policy.strict) {
    return remove_where(report.diagnostics, [](const Diagnostic& each) {
      return weight_of(each) == Weight::strict_error;
    });
  }
  for (Diagnostic& each : report.diagnostics) {
    if (each.impact == Impact::incomplete || weight_of(each) == Weight::strict_error)
      each.severity = Severity::error;
    // `conflict-changes` comes from a diff, which `--strict` can fail although it is no gate.
    if ((findings.is_gate || has_code(each, code::kConflictChanges)) &&
        weight_of(each) == Weight::strict_finding)
      each.impact = Impact::finding;
  }
  for (SocReport& soc : report.socs) {
    for (PackageReport& package : soc.packages) {
      for (Source& source : package.sources) {
        if (!source.complete) source.status = SourceStatus::error;
      }
    }
  }
}

}  // namespace

Findings apply_policy(Findings findings, const Policy& policy, const WorkspaceState& workspace) {
  if (workspace.is_open) {
    AllowList allow(policy.sources, workspace);
    apply_allow_list(findings, allow, policy, workspace);
    if (any(policy.sources, [](const AllowSource& each) { return each.is_updated; }))
      findings.allow_changes = allow_changes(allow, findings.report, workspace);
    if (policy.reads_project_file)
      append(findings.report.diagnostics, find_unlisted_builds(findings.report, workspace));
  }
  Diagnostics& diagnostics = findings.report.diagnostics;
  if (findings.base) append(diagnostics, base_warnings(*findings.base, diagnostics));
  // What concerns several SoCs was noticed once for each.
  remove_repeats(diagnostics);
  add_allow_advice(findings.report);
  apply_strictness(findings, policy);
  // Without git, ignored files were read too. That may explain a failure, but cannot have caused a
  // pass.
  if (exit_code(findings.report) == 0)
    remove_where(diagnostics,
                 [](const Diagnostic& each) { return has_code(each, code::kGitUnavailable); });
  add_pairs(findings.report, workspace);
  return findings;
}

}  // namespace optype_collector::internal
