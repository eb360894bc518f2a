#include "analysis/earlier_builds.h"

#include <fmt/format.h>

#include "analysis/conflicts.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Takes the names that its source still has out of an earlier build, as a new build would.
void supersede(const EarlierBuild& build, std::vector<Inventory>& inventories) {
  std::vector<std::string> names = optypes_of(*build.source);
  append(names, apis_of(*build.source));
  sort_unique(names);
  for (Inventory& inventory : inventories) {
    if (inventory.package != build.installed) continue;
    remove_where(inventory.declarations,
                 [&](const DeclarationRef& ref) { return contains_sorted(names, ref.name()); });
  }
}

}  // namespace

std::vector<EarlierBuild> find_earlier_builds(const std::vector<Package>& custom) {
  std::vector<EarlierBuild> builds;
  for (const Package& source : custom) {
    if (source.origin.form != Form::source) continue;
    const std::vector<std::string> declaration = optypes_of(source);
    for (const Package& installed : custom) {
      if (!is_candidate(installed.activation) && is_mostly_among(installed, declaration))
        builds.push_back({&installed, &source});
    }
  }
  return builds;
}

Diagnostic describe(const EarlierBuild& build) {
  return diagnostic(
      code::kEarlierBuild,
      fmt::format("Most operators of the installed package {} are in {}, so it is taken for an "
                  "earlier build and is no conflict: {}",
                  label_of(*build.installed), build.source->name, build.installed->path),
      build.installed->path,
      "If it is another team's package, check your built package against it with --package.");
}

std::vector<Conflict> find_installed_conflicts(std::vector<Inventory> inventories) {
  for (Inventory& inventory : inventories) {
    if (is_candidate(inventory.package->activation)) inventory.declarations.clear();
  }
  return find_conflicts(inventories);
}

std::vector<Conflict> find_conflicts_besides(const std::vector<EarlierBuild>& builds,
                                             std::vector<Inventory> inventories) {
  if (builds.empty()) return find_conflicts(inventories);
  std::vector<Conflict> installed = find_installed_conflicts(inventories);
  for (const EarlierBuild& build : builds) supersede(build, inventories);
  std::vector<Conflict> conflicts = find_conflicts(inventories);
  // Two earlier builds still conflict with each other. Of two conflicts for one name, the first
  // stays.
  append(conflicts, std::move(installed));
  std::stable_sort(
      conflicts.begin(), conflicts.end(),
      [](const Conflict& left, const Conflict& right) { return left.optype < right.optype; });
  const auto same_name = [](const Conflict& left, const Conflict& right) {
    return left.optype == right.optype;
  };
  conflicts.erase(std::unique(conflicts.begin(), conflicts.end(), same_name), conflicts.end());
  return conflicts;
}

}  // namespace optype_collector::internal
