#include "check/conflicts.h"

#include <map>
#include <tuple>

#include "cann/providers.h"
#include "util/containers.h"

namespace optype_collector {
namespace internal {
namespace {

struct Claim {
  std::size_t package;
  const Declared* declared;
};

/// Leaves out the side, OpType or aclnn, that only one package claims.
std::vector<Claim> clashing(const std::vector<Claim>& claims) {
  std::vector<Claim> result;
  for (const Claim& claim : claims) {
    const auto is_rival = [&](const Claim& other) {
      return other.package != claim.package &&
             kinds_clash(other.declared->kind, claim.declared->kind);
    };
    if (any(claims, is_rival)) result.push_back(claim);
  }
  return result;
}

}  // namespace

std::vector<Conflict> find_conflicts(const std::vector<Inventory>& inventories) {
  // Every conflict has a custom package in it, so only their names are indexed.
  std::map<std::string_view, std::vector<Claim>> claims_by_name;
  for (const PackageType type : {PackageType::custom, PackageType::builtin}) {
    for (std::size_t index = 0; index < inventories.size(); ++index) {
      if (inventories[index].package->type != type) continue;
      for (const Declared& declared : inventories[index].declared) {
        if (type == PackageType::custom || claims_by_name.count(declared.name) != 0) {
          claims_by_name[declared.name].push_back({index, &declared});
        }
      }
    }
  }
  std::vector<Conflict> conflicts;
  for (const auto& [name, claims] : claims_by_name) {
    std::vector<Provider> providers;
    for (const Claim& claim : clashing(claims)) {
      providers.push_back(provider_of(inventories[claim.package], claim.package, *claim.declared));
    }
    if (!providers.empty())
      conflicts.push_back({std::string(name), resolve(std::move(providers)), {}});
  }
  return conflicts;
}

}  // namespace internal

std::vector<ConflictGroup> conflict_groups(const SocReport& soc) {
  const auto is_custom = [&](const Provider& provider) {
    return soc.packages.at(provider.package_index).type == PackageType::custom;
  };
  // The key puts the groups against the built-in package first.
  std::map<std::tuple<bool, std::size_t, std::size_t>, std::vector<std::string>> names_by_pair;
  for (const Conflict& conflict : soc.conflicts) {
    if (conflict.allowed_reason) continue;
    for (const Provider& first : conflict.resolution.providers) {
      for (const Provider& second : conflict.resolution.providers) {
        const bool in_order = !is_custom(second) || first.package_index < second.package_index;
        if (!is_custom(first) || !in_order || !internal::kinds_clash(first.kind, second.kind))
          continue;
        auto& names = names_by_pair[{is_custom(second), first.package_index, second.package_index}];
        if (names.empty() || names.back() != conflict.optype) names.push_back(conflict.optype);
      }
    }
  }
  std::vector<ConflictGroup> groups;
  groups.reserve(names_by_pair.size());
  for (auto& [pair, names] : names_by_pair) {
    groups.push_back({std::get<1>(pair), std::get<2>(pair), std::move(names)});
  }
  return groups;
}

}  // namespace optype_collector
