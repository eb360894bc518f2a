#include "advice/name_history.h"

#include <fmt/format.h>

#include <cstdint>
#include <map>
#include <set>

#include "cann/catalog.h"
#include "cann/soc_names.h"
#include "conflicts/inventory.h"
#include "model/providers.h"
#include "model/spelling.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

using CatalogPlaces = std::multimap<std::string_view, CatalogGroup>;

/// Where in the catalog each name that the filter admits stands.
CatalogPlaces catalog_places_of(const NameFilter& filter) {
  CatalogPlaces places;
  visit_catalog_names(
      compiled_catalog(), filter,
      [&](std::string_view name, const CatalogGroup& group) { places.emplace(name, group); });
  return places;
}

/// The index of the first release, from `start` on, that has the name in a group that `counts`. If
/// none does, it is past every release.
template <typename Counts>
std::size_t first_release_with(const CatalogPlaces& places, std::string_view name,
                               std::size_t start, Counts counts) {
  std::size_t first = SIZE_MAX;
  for (auto [each, last] = places.equal_range(name); each != last; ++each) {
    if (each->second.last >= start && counts(each->second))
      first = std::min(first, each->second.first);
  }
  // A group spans the releases `first` to `last`, and so may begin before `start`.
  return std::max(first, start);
}

/// The index of the first release that is later than the install. If its version is unknown, that
/// is 0, so all count as later. But a release of the catalog that has no version number is the
/// development branch, which nothing follows.
std::size_t first_later_release(const std::vector<CatalogRelease>& releases,
                                const Install& install) {
  const std::optional<MajorMinor> own = major_minor(install.version);
  if (!own) return install.form == InstallForm::catalog ? releases.size() : 0;
  std::size_t index = 0;
  for (; index < releases.size(); ++index) {
    const std::optional<MajorMinor> version = major_minor(releases[index].version);
    if (!version || *version > *own) break;
  }
  return index;
}

bool involves_builtin(const Conflict& conflict) {
  return any(conflict.resolution.providers,
             [](const Provider& each) { return is_builtin(each.activation); });
}

Diagnostic taken_later(const DeclarationRef& ref, const CatalogRelease& release) {
  const std::string message =
      fmt::format("{} is free in this CANN, but is built into {}.", ref.name(),
                  release.is_published() ? "CANN " + release.name : "its development branch");
  return diagnose(code::kNameTakenLater, message)
      .in(path_of(ref.file->location))
      .listing({release.name})
      .about(ref.name())
      .on_line(ref.declaration->line);
}

}  // namespace

void date_conflicts(std::vector<SocReport>& socs, const Install& install) {
  NameFilter filter;
  for (const SocReport& soc : socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (involves_builtin(conflict)) filter.add(conflict.optype);
    }
  }
  const auto places = catalog_places_of(filter);
  if (places.empty()) return;
  const std::vector<CatalogRelease> releases = read_catalog_releases(compiled_catalog());
  // A conflict is dated only by a release below `bound`. If the catalog first has the name after
  // the install, which has it already, the catalog's date is wrong. An install that gives no
  // version rules out no release.
  const std::size_t later = first_later_release(releases, install);
  const std::size_t bound = later == 0 && install.version.empty() ? releases.size() : later;
  for (SocReport& soc : socs) {
    for (Conflict& conflict : soc.conflicts) {
      if (!involves_builtin(conflict)) continue;
      const auto clashes = [&](const CatalogGroup& group) {
        return any(conflict.resolution.providers, [&](const Provider& each) {
          return is_builtin(each.activation) && kinds_clash(each.kind, group.kind);
        });
      };
      const std::size_t first = first_release_with(places, conflict.optype, 0, clashes);
      if (first < bound) conflict.builtin_since = releases[first].name;
    }
  }
}

std::optional<CatalogRelease> first_later_release_with(std::string_view name,
                                                       const Install& install) {
  const std::vector<CatalogRelease> releases = read_catalog_releases(compiled_catalog());
  const std::size_t earliest = first_release_with(catalog_places_of(NameFilter(name)), name,
                                                  first_later_release(releases, install),
                                                  [](const CatalogGroup&) { return true; });
  return earliest < releases.size() ? std::optional(releases[earliest]) : std::nullopt;
}

Diagnostics find_names_taken_later(const std::vector<SocReport>& socs,
                                   const WorkspaceState& workspace, Scope scope) {
  // These names conflict with CANN already, so a warning about a later release would add nothing.
  std::set<std::string> settled;
  Socs scanned;
  for (const SocReport& soc : socs) {
    if (soc.packages.empty()) continue;  // It is not supported, so nothing is known to be free.
    append(scanned, folders_read_for(soc.folder));
    for (const Conflict& conflict : soc.conflicts) {
      if (involves_builtin(conflict)) settled.insert(conflict.optype);
    }
  }
  if (scanned.empty()) return {};
  NameFilter filter;
  std::map<std::string_view, std::vector<DeclarationRef>> declarations_by_name;
  for (const Package& package : workspace.custom) {
    if (!is_candidate(package.activation)) continue;
    for (const DeclarationRef& each : all_declarations(package)) {
      if (!is_in_scope(each.kind(), scope) || settled.count(each.name()) != 0) continue;
      filter.add(each.name());
      declarations_by_name[each.name()].push_back(each);
    }
  }
  const auto places = catalog_places_of(filter);
  const std::vector<CatalogRelease> releases = read_catalog_releases(compiled_catalog());
  const std::size_t later = first_later_release(releases, *workspace.install);
  Diagnostics warnings;
  // It is taken only once a name needs it, since that reads the files of the large built-in
  // package.
  std::optional<Inventory> builtin;
  for (const auto& named : declarations_by_name) {
    const std::vector<DeclarationRef>& declarations = named.second;
    const std::size_t earliest =
        first_release_with(places, named.first, later, [&](const CatalogGroup& group) {
          return is_in_scope(group.kind, scope) && counts_for(socs_of(group), scanned) &&
                 any_clashes(declarations, group.kind);
        });
    if (earliest >= releases.size()) continue;
    // A name that CANN has is not free, even if the candidate has it only for another SoC.
    if (!builtin) builtin = take_inventory(workspace.install->builtin, {scanned, scope}, &filter);
    const auto is_taken = [&](const DeclarationRef& each) {
      return any_clashes(declarations, each.kind());
    };
    if (!any(declarations_named(builtin->declarations, named.first), is_taken))
      warnings.push_back(taken_later(declarations.front(), releases[earliest]));
  }
  return warnings;
}

}  // namespace optype_collector::internal
