#include "analysis/policy.h"

#include <fmt/format.h>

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
  return with_usual_fix(
      code::kOverwrite,
      fmt::format("Installing {} would replace {}, and on {} lose: {}", overwrite.candidate_path,
                  overwrite.installed_path, folder, join(unaccepted)),
      overwrite.installed_path);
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

const Conflict* conflict_in(const Report& report, const std::string& folder,
                            const std::string& optype) {
  for (const SocReport& soc : report.socs) {
    if (soc.folder != folder) continue;
    const auto found =
        std::partition_point(soc.conflicts.begin(), soc.conflicts.end(),
                             [&](const Conflict& each) { return each.optype < optype; });
    if (found != soc.conflicts.end() && found->optype == optype)
      return &original_of(report, *found);
  }
  return nullptr;
}

bool is_from_new_path(const Provider& provider, const WorkspaceState& today) {
  return is_candidate(provider.activation) && !any(today.custom, [&](const Package& package) {
           return package.origin.number == provider.origin.number &&
                  any(package.clues.paths,
                      [&](std::size_t path) { return today.base->has_path[path]; });
         });
}

/// Where the conflict's sources lie below `top`. An allow entry cannot tell those apart.
std::vector<std::string> places_of_sources(const Conflict& conflict,
                                           const WorkspaceState& workspace,
                                           const std::string& top) {
  std::vector<std::string> places;
  for (const Package& package : workspace.custom) {
    const std::string& path = package.clues.real_path;
    const auto is_its = [&](const Provider& each) {
      return each.origin.number == package.origin.number;
    };
    if (package.origin.form == Form::source && any(conflict.resolution.providers, is_its))
      places.push_back(is_within(path, top) ? path.substr(top.size()) : path);
  }
  sort_unique(places);
  return places;
}

/// The base is also asked about SoCs that it was not made for, where its prototypes clash all the
/// same. A kernel for such a SoC is new.
bool has_kernel_for_new_soc(const Conflict& conflict, const SocReport& soc,
                            const WorkspaceState& base) {
  const auto is_for_soc = [&](const Package& package) {
    return is_candidate(package.activation) &&
           (package.socs.empty() || package.is_for_every_soc || has_soc(package.socs, soc.folder));
  };
  return !soc.is_named && !any(base.custom, is_for_soc) &&
         any(conflict.resolution.providers, [](const Provider& each) {
           return is_candidate(each.activation) && each.kind == Kind::ai_core;
         });
}

/// The reason to allow a conflict of `soc`, if the base had it too and it has no new difference.
/// `earlier` is the base's report for the same SoCs. The conflict must not be folded.
std::optional<std::string> accept_if_in_base(const Conflict& conflict, const SocReport& soc,
                                             const Report& earlier, const WorkspaceState& today) {
  const WorkspaceState& base = *today.base->workspace;
  const Conflict* before = conflict_in(earlier, soc.folder, conflict.optype);
  if (before == nullptr || has_kernel_for_new_soc(conflict, soc, base) ||
      any(conflict.resolution.providers,
          [&](const Provider& each) { return is_from_new_path(each, today); }) ||
      !names_every_party(names_to_write(parties_of(*before, base)), parties_of(conflict, today)))
    return std::nullopt;
  // An operator may move from one PATH to another, but two sources must be the same two.
  const std::vector<std::string> places = places_of_sources(conflict, today, today.base->real_top);
  if (places.size() > 1 &&
      !difference(places, places_of_sources(*before, base, today.base->real_path)).empty())
    return std::nullopt;
  if (!difference(lines_to_review(conflict.resolution), lines_to_review(before->resolution))
           .empty())
    return std::nullopt;
  return "The base, " + today.base->path + ", had it too, with no other difference.";
}

std::optional<Diagnostic> unseen_by_base(const Conflict& conflict) {
  const std::vector<std::string> aspects = aspect_names(hidden_by_source(conflict.resolution));
  if (aspects.empty()) return std::nullopt;
  const Provider& own = conflict.resolution.providers.front();
  const std::string message = fmt::format(
      "{} is allowed since the base had it too, but these could not be read, and may have changed: "
      "{}",
      conflict.optype, join(aspects));
  return about(conflict.optype, own.line, with_usual_fix(code::kBaseUnread, message, own.file));
}

/// A warning for each thing that could not be read in the base alone. It can only make more
/// conflicts new.
Diagnostics base_warnings(const Report& earlier, const Diagnostics& todays) {
  Diagnostics warnings;
  for (Diagnostic each : earlier.diagnostics) {
    const bool is_unread = each.impact == Impact::incomplete || has_code(each, code::kLimit) ||
                           has_code(each, code::kBadCandidate) ||
                           has_code(each, code::kCandidateEmpty);
    if (!is_unread ||
        any(todays, [&](const Diagnostic& own) { return own.message == each.message; }))
      continue;
    each.severity = Severity::warning;
    each.impact = Impact::none;
    each.message.insert(0, "In the base: ");
    if (!each.subject.empty()) each.subject.insert(0, "In the base: ");
    each.fix = "Conflicts that this hides in the base count as new.";
    warnings.push_back(std::move(each));
  }
  return warnings;
}

void apply_allow_list(Findings& findings, AllowList& allow, const Policy& policy,
                      const WorkspaceState& workspace) {
  Report& report = findings.report;
  Diagnostics& diagnostics = report.diagnostics;
  const auto is_harmless = [&](const Conflict& conflict) {
    return policy.fail_on == FailOn::breaking && breaks_no_caller(conflict.resolution.interfaces);
  };
  for (SocReport& soc : report.socs) {
    for (Conflict& conflict : soc.conflicts) {
      const Conflict& original = original_of(report, conflict);
      conflict.allowed_reason = allow.accept(original, soc.folder);
      if (!conflict.allowed_reason && findings.base) {
        conflict.allowed_reason = accept_if_in_base(original, soc, *findings.base, workspace);
        if (conflict.allowed_reason) add(diagnostics, unseen_by_base(original));
      }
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
  add_pairs(findings.report, workspace);
  return findings;
}

}  // namespace optype_collector::internal
