#include "analysis/policy.h"

#include <fmt/format.h>

#include "analysis/allow_list.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Returns the warning for the losses that no entry accepts, if there are any.
std::optional<Diagnostic> judge_losses(Overwrite& overwrite, const std::string& folder,
                                       AllowList& allow) {
  std::vector<std::string> unaccepted;
  for (Loss& loss : overwrite.losses) {
    loss.allowed_reason = allow.accept_loss(loss.optype, overwrite.vendor, folder);
    if (!loss.allowed_reason) unaccepted.push_back(loss.optype);
  }
  if (unaccepted.empty()) return std::nullopt;
  return diagnostic(
      code::kOverwrite,
      fmt::format("Installing {} would replace {}, and on {} lose: {}", overwrite.candidate_path,
                  overwrite.installed_path, folder, join(unaccepted)),
      overwrite.installed_path,
      "Build with another vendor_name, or accept the loss in the allow file.");
}

void apply_allow_list(Findings& findings, AllowList& allow) {
  Diagnostics& diagnostics = findings.report.diagnostics;
  for (SocReport& soc : findings.report.socs) {
    for (Conflict& conflict : soc.conflicts) {
      conflict.allowed_reason = allow.accept(conflict, soc.folder);
      if (!conflict.allowed_reason) append(diagnostics, allow.near_misses(conflict, soc.folder));
    }
    for (Overwrite& overwrite : soc.overwrites)
      add(diagnostics, judge_losses(overwrite, soc.folder, allow));
  }
  for (UncountedConflict& each : findings.uncounted_conflicts) {
    if (!allow.accept(each.conflict, each.folder)) add(diagnostics, std::move(each.warning));
  }
  for (UncountedOverwrite& each : findings.uncounted_overwrites)
    judge_losses(each.overwrite, each.folder, allow);
  for (const std::string& name : findings.taken_later) allow.accept_name(name);
  remove_where(diagnostics, [&](const Diagnostic& each) {
    return has_code(each, code::kNameTakenLater) && allow.accept_name(each.optype);
  });
  // Only a run that saw every conflict can tell that an entry is for none. That rules out even an
  // unread file that was only warned of.
  const auto is_about_unread = [](const Diagnostic& each) {
    return weight_of(each) == Weight::gap;
  };
  if (findings.is_gate && !has_error(diagnostics) && !any(diagnostics, is_about_unread) &&
      !findings.has_gap_outside_scope) {
    append(diagnostics, allow.drop_stale(findings.scanned));
  }
  append(diagnostics, allow.placeholders());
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
    if (findings.is_gate && weight_of(each) == Weight::strict_finding)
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

Judgement apply_policy(Findings findings, Policy policy, const WorkspaceState& workspace) {
  std::vector<AllowEntry> baseline;
  if (workspace.is_open) {
    AllowList allow(std::move(policy.allow_path), std::move(policy.entries), workspace);
    apply_allow_list(findings, allow);
    baseline = allow.baseline(findings.report.socs);
  }
  // What concerns several SoCs was noticed once for each.
  remove_repeats(findings.report.diagnostics);
  apply_strictness(findings, policy.strict);
  return {std::move(findings.report), std::move(baseline), std::move(findings.snapshot)};
}

}  // namespace optype_collector::internal
