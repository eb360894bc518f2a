#include "policy/base_policy.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "compare/interfaces.h"
#include "model/difference.h"
#include "model/providers.h"
#include "model/verdict.h"
#include "policy/allow_list.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The report's conflict over this name on the SoC `folder`, with its providers; or null.
const Conflict* conflict_in(const Report& report, const std::string& folder,
                            const std::string& optype) {
  for (const SocReport& soc : report.socs) {
    if (soc.folder != folder) continue;
    // A SoC's conflicts are sorted by name.
    const auto found =
        std::partition_point(soc.conflicts.begin(), soc.conflicts.end(),
                             [&](const Conflict& each) { return each.optype < optype; });
    if (found != soc.conflicts.end() && found->optype == optype)
      return &original_of(report, *found);
  }
  return nullptr;
}

/// Whether the provider is a candidate that comes only from PATHs which the base lacks.
/// `clues.paths` and `has_path` both go by the index of today's PATHs.
bool is_from_new_path(const Provider& provider, const WorkspaceState& today) {
  return is_candidate(provider.activation) && !any(today.custom, [&](const Package& package) {
           return package.origin.number == provider.origin.number &&
                  any(package.clues.paths,
                      [&](std::size_t path) { return today.base->has_path[path]; });
         });
}

/// The folder of each source among these providers, relative to `top` if it lies below it. Only the
/// folder tells two sources apart, since an allow entry calls both `@candidate`.
std::vector<std::string> places_of_sources(const std::vector<Provider>& providers,
                                           const WorkspaceState& workspace,
                                           const std::string& top) {
  std::vector<std::string> places;
  for (const Package& package : workspace.custom) {
    const std::string& path = package.clues.real_path;
    const auto is_its = [&](const Provider& each) {
      return each.origin.number == package.origin.number;
    };
    if (package.origin.form == Form::source && any(providers, is_its))
      places.push_back(is_within(path, top) ? path.substr(top.size()) : path);
  }
  sort_unique(places);
  return places;
}

/// Whether one of today's providers is a source that is not among those of the base.
bool has_new_source(const std::vector<Provider>& providers, const std::vector<Provider>& before,
                    const WorkspaceState& today) {
  const Base& base = *today.base;
  // `real_top` is the top of today's checkout, and `real_path` is the top of the base. Each side is
  // made relative to its own top, so `new/ops` and `old/ops` are the same source, `/ops`.
  return !difference(places_of_sources(providers, today, base.real_top),
                     places_of_sources(before, *base.workspace, base.real_path))
              .empty();
}

/// The candidates' declarations of one kind in a conflict.
std::vector<Provider> candidates_of_kind(const Conflict& conflict, Kind kind) {
  std::vector<Provider> providers = conflict.resolution.providers;
  remove_where(providers, [&](const Provider& each) {
    return !is_candidate(each.activation) || each.kind != kind;
  });
  return providers;
}

/// Whether the candidates implement the operator on this SoC in a way that they did not in the
/// base. A prototype clashes on every SoC, so the base can have the conflict here without having a
/// kernel for this SoC. Adding that kernel makes the conflict worse, although its name is old.
bool has_new_kernel(const Conflict& conflict, const Conflict& before, const WorkspaceState& today) {
  const std::vector<Provider>& providers = conflict.resolution.providers;
  const bool has_several_sources =
      places_of_sources(providers, today, today.base->real_top).size() > 1;
  return any(providers, [&](const Provider& each) {
    if (!is_implementation(each.kind)) return false;
    const std::vector<Provider> kernels = candidates_of_kind(conflict, each.kind);
    const std::vector<Provider> earlier = candidates_of_kind(before, each.kind);
    // With several sources, an equal count can hide that one lost its kernel and another gained
    // one. A single source in another folder has only moved.
    return kernels.size() > earlier.size() ||
           (has_several_sources && has_new_source(kernels, earlier, today));
  });
}

/// Whether today's conflict has no package, kernel or difference that it lacked in the base.
bool is_no_worse(const Conflict& conflict, const Conflict& before, const WorkspaceState& today) {
  const WorkspaceState& base = *today.base->workspace;
  // The parties of the base's conflict are used as if they were an allow entry. If that entry would
  // not name each of today's parties, a package has joined the conflict.
  if (any(conflict.resolution.providers,
          [&](const Provider& each) { return is_from_new_path(each, today); }) ||
      !names_every_party(names_to_write(parties_of(before, base)), parties_of(conflict, today)))
    return false;
  // An operator may move from one PATH to another, but a conflict among several sources is old
  // only if each of them took part in it before.
  const std::vector<Provider>& providers = conflict.resolution.providers;
  if (places_of_sources(providers, today, today.base->real_top).size() > 1 &&
      has_new_source(providers, before.resolution.providers, today))
    return false;
  if (has_new_kernel(conflict, before, today)) return false;
  return difference(lines_to_review(conflict.resolution), lines_to_review(before.resolution))
      .empty();
}

/// A hash of all the text that the sources declare this name in.
std::size_t text_hash_of(const std::string& name, const WorkspaceState& workspace) {
  std::size_t hash = 0;
  for (const Package& package : workspace.custom) {
    const auto own = package.source_facts.text_hashes.find(name);
    // A sum does not depend on the order of the packages.
    if (own != package.source_facts.text_hashes.end()) hash += own->second;
  }
  return hash;
}

/// The warning for an allowed conflict whose source has changed, if a part of its signature cannot
/// be read. A new difference could hide there.
std::optional<Diagnostic> unseen_by_base(const Conflict& conflict) {
  const std::vector<std::string> aspects = aspect_names(hidden_by_source(conflict.resolution));
  if (aspects.empty()) return std::nullopt;
  // A conflict always has providers. They are in load order, where candidates come first, so the
  // warning points into a package that is being checked.
  const Provider& own = conflict.resolution.providers.front();
  const std::string message = fmt::format(
      "{} is allowed since the base had it too. But its source has changed, and these could not be "
      "read: {}",
      conflict.optype, join(aspects));
  return diagnose(code::kBaseUnread, message).in(own.file).about(conflict.optype).on_line(own.line);
}

}  // namespace

std::optional<std::string> BaseJudge::accept(const Conflict& conflict, const SocReport& soc,
                                             Diagnostics& warnings) {
  const WorkspaceState& base = *today_.base->workspace;
  const Conflict* before = conflict_in(earlier_, soc.folder, conflict.optype);
  if (before == nullptr) return std::nullopt;
  const auto [verdict, is_new] = verdicts_.try_emplace({&conflict, before});
  if (is_new) verdict->second = is_no_worse(conflict, *before, today_);
  if (!verdict->second) return std::nullopt;
  // The warning is given only when a pair is first judged, and not again for each SoC that shares
  // it.
  if (is_new && text_hash_of(conflict.optype, today_) != text_hash_of(conflict.optype, base))
    add(warnings, unseen_by_base(conflict));
  return "The base, " + today_.base->path + ", had it too, with no other difference.";
}

Diagnostics base_warnings(const Report& earlier, const Diagnostics& todays) {
  Diagnostics warnings;
  for (Diagnostic each : earlier.diagnostics) {
    const bool is_unread = each.impact == Impact::incomplete || has_code(each, code::kLimit) ||
                           has_code(each, code::kBadCandidate) ||
                           has_code(each, code::kCandidateEmpty);
    // A problem that today's run has too is already reported.
    if (!is_unread ||
        any(todays, [&](const Diagnostic& own) { return own.message == each.message; }))
      continue;
    each.severity = Severity::warning;
    each.impact = Impact::none;
    each.message.insert(0, "In the base: ");
    if (!each.subject.empty()) each.subject.insert(0, "In the base: ");
    set_fix(each, {"Conflicts that this hides in the base count as new."});
    warnings.push_back(std::move(each));
  }
  return warnings;
}

void remove_warnings_of_base(Diagnostics& todays, const Diagnostics& earlier) {
  std::set<std::pair<std::string_view, std::string_view>> known;
  for (const Diagnostic& each : earlier) known.emplace(each.code, each.optype);
  remove_where(todays, [&](const Diagnostic& each) {
    // Only a warning that changes no exit code is dropped. The base cannot excuse a gap or a
    // hazard.
    return !each.optype.empty() && weight_of(each) == Weight::note &&
           known.count({each.code, each.optype}) != 0;
  });
}

}  // namespace optype_collector::internal
