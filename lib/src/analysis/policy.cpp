#include "analysis/policy.h"

#include <fmt/format.h>

#include "analysis/base_policy.h"
#include "analysis/comparison.h"
#include "analysis/unlisted_builds.h"
#include "cann/soc_names.h"
#include "model/verdict.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Returns the warning for the losses that no entry accepts, if there are any.
std::optional<Diagnostic> judge_losses(Overwrite& overwrite, const std::string& folder,
                                       AllowList& allow) {
  std::vector<std::string> unaccepted;
  for (Loss& loss : overwrite.losses) {
    loss.allowed_reason = allow.accept_name(loss.optype, overwrite.vendor, folder);
    if (!loss.allowed_reason) unaccepted.push_back(loss.optype);
  }
  if (unaccepted.empty()) return std::nullopt;
  return diagnose(code::kOverwrite,
                  fmt::format("Installing {} would replace {}, and on {} lose: {}",
                              overwrite.candidate_path, overwrite.installed_path, folder,
                              join(unaccepted)))
      .in(overwrite.installed_path);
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

void apply_allow_list(Findings& findings, AllowList& allow, const Policy& policy,
                      const WorkspaceState& workspace) {
  Report& report = findings.report;
  Diagnostics& diagnostics = report.diagnostics;
  const auto is_harmless = [&](const Conflict& conflict) {
    return policy.fail_on == FailOn::breaking && breaks_no_caller(conflict.resolution.interfaces);
  };
  std::optional<BaseJudge> base;
  if (findings.base) base.emplace(*findings.base, workspace);
  for (SocReport& soc : report.socs) {
    for (Conflict& conflict : soc.conflicts) {
      const Conflict& original = original_of(report, conflict);
      conflict.allowed_reason = allow.accept(original, soc.folder);
      if (!conflict.allowed_reason && base)
        conflict.allowed_reason = base->accept(original, soc, diagnostics);
      if (!conflict.allowed_reason && is_harmless(original))
        conflict.allowed_reason =
            "It has no breaking difference, and only those fail this run (--fail-on breaking).";
      if (!conflict.allowed_reason) append(diagnostics, allow.near_misses(original, soc.folder));
    }
    for (Overwrite& overwrite : soc.overwrites)
      add(diagnostics, judge_losses(overwrite, soc.folder, allow));
  }
  for (ChangingConflict& each : findings.changing_conflicts) {
    if (!allow.accept(each.conflict, each.folder) && !is_harmless(each.conflict))
      diagnostics.push_back(std::move(each.warning));
  }
  remove_where(diagnostics, [&](const Diagnostic& each) {
    return (has_code(each, code::kNameTakenLater) && allow.accept_name(each.optype)) ||
           (has_code(each, code::kHalfRenamed) && allow.accept_name(each.optype, kAnyCandidate)) ||
           (has_code(each, code::kOtherSocShadows) &&
            is_accepted_on_every_soc(each.optype, report));
  });
  // An entry may be for a conflict in a kind that was not searched.
  if (findings.is_gate && findings.searched == Scope::full)
    append(diagnostics, find_stale_entries(allow, report, workspace));
  append(diagnostics, allow.entry_warnings());
}

void apply_strictness(Findings& findings, bool strict) {
  Report& report = findings.report;
  if (!strict) {
    return remove_where(report.diagnostics, [](const Diagnostic& each) {
      return weight_of(each) == Weight::strict_error;
    });
  }
  for (Diagnostic& each : report.diagnostics) {
    if (each.impact == Impact::incomplete || weight_of(each) == Weight::strict_error)
      each.severity = Severity::error;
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
  apply_strictness(findings, policy.strict);
  // Reading more files than were needed can only fail a run.
  if (exit_code(findings.report) == 0)
    remove_where(diagnostics,
                 [](const Diagnostic& each) { return has_code(each, code::kGitUnavailable); });
  add_pairs(findings.report, workspace);
  return findings;
}

}  // namespace optype_collector::internal
