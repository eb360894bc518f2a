#include "analysis/base_conflicts.h"

#include "analysis/allow_parties.h"
#include "cann/soc_names.h"
#include "model/difference.h"
#include "model/repeats.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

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

}  // namespace

std::optional<std::string> accept_if_in_base(const Conflict& conflict, const SocReport& soc,
                                             const Report& earlier, const WorkspaceState& today) {
  const WorkspaceState& base = *today.base->workspace;
  const Conflict* before = conflict_in(earlier, soc.folder, conflict.optype);
  if (before == nullptr || has_kernel_for_new_soc(conflict, soc, base) ||
      any(conflict.resolution.providers,
          [&](const Provider& each) { return is_from_new_path(each, today); }) ||
      !names_every_party(names_to_write(parties_of(*before, base)), parties_of(conflict, today)))
    return std::nullopt;
  const InterfaceComparison& now = conflict.resolution.interfaces;
  const InterfaceComparison& then = before->resolution.interfaces;
  // A change that makes a part unreadable may hide any difference there.
  if (!difference(reviewed_lines(now), reviewed_lines(then)).empty() ||
      any(difference(now.unread, then.unread), is_breaking))
    return std::nullopt;
  return "The base, " + today.base->path + ", had it too, with no other difference.";
}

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

}  // namespace optype_collector::internal
