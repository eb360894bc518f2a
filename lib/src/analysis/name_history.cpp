#include "analysis/name_history.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "cann/soc_names.h"
#include "formats/catalog_file.h"
#include "model/providers.h"
#include "model/version.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Where in the catalog each name that the filter admits stands.
std::multimap<std::string_view, CatalogGroup> sightings_of(const NameFilter& filter,
                                                           std::string_view catalog) {
  std::multimap<std::string_view, CatalogGroup> sightings;
  visit_catalog_names(catalog, filter, [&](std::string_view name, const CatalogGroup& group) {
    sightings.emplace(name, group);
  });
  return sightings;
}

/// The index of the first release that is later than the install; 0 if its version is unknown.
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

bool any_clash(const std::vector<DeclarationRef>& left, const std::vector<DeclarationRef>& right) {
  return any(left, [&](const DeclarationRef& one) {
    return any(right,
               [&](const DeclarationRef& other) { return kinds_clash(one.kind(), other.kind()); });
  });
}

Diagnostic taken_later(const DeclarationRef& ref, const CatalogRelease& release) {
  const std::string message =
      fmt::format("{} is free in this CANN, but is built into {}.", ref.name(),
                  release.is_published() ? "CANN " + release.name : "its development branch");
  return about(ref.name(), ref.declaration->line,
               diagnostic(code::kNameTakenLater, message, path_of(ref.file->location),
                          "Rename it before users upgrade, or add an allow entry for the name."));
}

}  // namespace

void date_conflicts(std::vector<SocReport>& socs, const Install& install,
                    std::string_view catalog) {
  NameFilter filter;
  for (const SocReport& soc : socs) {
    for (const Conflict& conflict : soc.conflicts) {
      if (involves_builtin(conflict)) filter.add(conflict.optype);
    }
  }
  const auto sightings = sightings_of(filter, catalog);
  if (sightings.empty()) return;
  const std::vector<CatalogRelease> releases = read_catalog_releases(catalog);
  // If the install has the name although the catalog dates it later, the catalog cannot say when.
  const std::size_t later = first_later_release(releases, install);
  const std::size_t bound = later == 0 && install.version.empty() ? releases.size() : later;
  for (SocReport& soc : socs) {
    for (Conflict& conflict : soc.conflicts) {
      std::size_t first = bound;
      for (auto [each, last] = sightings.equal_range(conflict.optype); each != last; ++each) {
        const auto is_that_kind = [kind = each->second.kind](const Provider& provider) {
          return is_builtin(provider.activation) && kinds_clash(provider.kind, kind);
        };
        if (any(conflict.resolution.providers, is_that_kind))
          first = std::min(first, each->second.first);
      }
      if (first < bound) conflict.builtin_since = releases[first].name;
    }
  }
}

std::optional<CatalogRelease> first_later_release_with(std::string_view name,
                                                       const Install& install,
                                                       std::string_view catalog) {
  const std::vector<CatalogRelease> releases = read_catalog_releases(catalog);
  const std::size_t later = first_later_release(releases, install);
  std::size_t earliest = releases.size();
  NameFilter filter;
  filter.add(name);
  visit_catalog_names(catalog, filter, [&](std::string_view each, const CatalogGroup& group) {
    if (each == name && group.last >= later)
      earliest = std::min(earliest, std::max(group.first, later));
  });
  return earliest < releases.size() ? std::optional(releases[earliest]) : std::nullopt;
}

Diagnostics find_names_taken_later(const std::vector<SocReport>& socs,
                                   const WorkspaceState& workspace, Scope scope,
                                   std::string_view catalog) {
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
  const auto sightings = sightings_of(filter, catalog);
  const std::vector<CatalogRelease> releases = read_catalog_releases(catalog);
  const std::size_t later = first_later_release(releases, *workspace.install);
  Diagnostics warnings;
  std::optional<Inventory> builtin;
  for (const auto& [name, declarations] : declarations_by_name) {
    std::size_t earliest = releases.size();
    for (auto [each, last] = sightings.equal_range(name); each != last; ++each) {
      const CatalogGroup& group = each->second;
      const auto clashes = [&](const DeclarationRef& ref) {
        return kinds_clash(ref.kind(), group.kind);
      };
      if (group.last >= later && is_in_scope(group.kind, scope) &&
          counts_for(socs_of(group), scanned) && any(declarations, clashes)) {
        earliest = std::min(earliest, std::max(group.first, later));
      }
    }
    if (earliest == releases.size()) continue;
    // A name that CANN has is not free, even if the candidate has it only for another SoC.
    if (!builtin) builtin = take_inventory(workspace.install->builtin, {scanned, scope}, &filter);
    if (!any_clash(declarations, declarations_named(*builtin, name)))
      warnings.push_back(taken_later(declarations.front(), releases[earliest]));
  }
  return warnings;
}

}  // namespace optype_collector::internal
