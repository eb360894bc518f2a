#include "analysis/inventory.h"

#include <algorithm>

#include "model/providers.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Of two declarations of one name and kind, the one with the lower rank counts.
int rank_of(const DeclaringFile& file, const View& view) {
  const bool is_under_old_name = !file.socs.empty() && !contains(file.socs, view.soc());
  return (is_under_old_name ? 2 : 0) + (is_legacy_list(file) ? 1 : 0);
}

/// `claims` are sorted, so a name's prototypes follow its AI Core claims.
void attach_prototypes(std::vector<Claim>& claims) {
  Claim* ai_core = nullptr;
  for (Claim& claim : claims) {
    if (ai_core != nullptr && ai_core->name() != claim.name()) ai_core = nullptr;
    if (ai_core == nullptr && claim.kind() == Kind::ai_core) ai_core = &claim;
    if (ai_core != nullptr && ai_core->prototype == nullptr && claim.kind() == Kind::prototype &&
        claim.declared->interface) {
      ai_core->prototype = &*claim.declared->interface;
    }
  }
}

struct ByName {
  bool operator()(const Claim& claim, std::string_view name) const { return claim.name() < name; }
  bool operator()(std::string_view name, const Claim& claim) const { return name < claim.name(); }
};

void find_other_socs(Inventory& inventory, const View& view) {
  const auto implements = [](const Claim& claim) { return is_implementation(claim.kind()); };
  for (const DeclaringFile& file : inventory.package->files) {
    if (counts_for(file.socs, view.folders)) continue;
    for (const Declared& each : file.content->declarations) {
      const std::vector<Claim> here = claims_of(inventory, each.name);
      if (here.empty() || any(here, implements)) continue;
      Socs& socs = inventory.only_for_socs[each.name];
      append(socs, file.socs);
      sort_unique(socs);
    }
  }
}

}  // namespace

Inventory take_inventory(const Package& package, const View& view, const NameFilter* filter) {
  std::vector<Claim> claims;
  for (const DeclaringFile& file : package.files) {
    // Prototypes are taken in any scope, since they complete the interfaces.
    const bool may_have_prototypes =
        file.kind == Kind::prototype ||
        (file.kind == Kind::aclnn && package.type == PackageType::custom);
    if (!view.includes(may_have_prototypes ? Kind::ai_core : file.kind, file.socs)) continue;
    for (const Declared& each : file.content->declarations) {
      if (filter == nullptr || filter->admits(each.name)) claims.push_back({&each, &file});
    }
  }
  std::stable_sort(claims.begin(), claims.end(), [&](const Claim& left, const Claim& right) {
    if (const int order = left.name().compare(right.name()); order != 0) return order < 0;
    if (left.kind() != right.kind()) return left.kind() < right.kind();
    return rank_of(*left.file, view) < rank_of(*right.file, view);
  });
  attach_prototypes(claims);
  const auto same = [](const Claim& left, const Claim& right) {
    return left.kind() == right.kind() && left.name() == right.name();
  };
  claims.erase(std::unique(claims.begin(), claims.end(), same), claims.end());
  remove_where(claims, [&](const Claim& claim) { return !is_in_scope(claim.kind(), view.scope); });

  Inventory inventory{&package, std::move(claims)};
  if (package.type == PackageType::custom) find_other_socs(inventory, view);
  return inventory;
}

std::vector<Inventory> take_rival_inventories(const std::vector<const Package*>& packages,
                                              const View& view) {
  std::vector<Inventory> inventories(packages.size());
  NameFilter custom_names;
  for (std::size_t index = 0; index < packages.size(); ++index) {
    if (packages[index]->type == PackageType::builtin) continue;
    inventories[index] = take_inventory(*packages[index], view);
    for (const Claim& claim : inventories[index].claims) custom_names.add(claim.name());
  }
  for (std::size_t index = 0; index < packages.size(); ++index) {
    if (packages[index]->type == PackageType::custom) continue;
    inventories[index] = custom_names.empty()
                             ? Inventory{packages[index], {}}
                             : take_inventory(*packages[index], view, &custom_names);
  }
  return inventories;
}

std::vector<Claim> claims_of(const Inventory& inventory, std::string_view name) {
  const auto [first, last] =
      std::equal_range(inventory.claims.begin(), inventory.claims.end(), name, ByName());
  return {first, last};
}

std::optional<Interface> interface_of(const Claim& claim) {
  if (claim.kind() != Kind::ai_core) return std::nullopt;
  std::optional<Interface> interface = claim.declared->interface;
  if (interface && claim.prototype != nullptr) {
    append(interface->attributes, claim.prototype->attributes);
    sort_unique(interface->attributes);
  }
  return interface;
}

std::vector<Provider> providers_of(const std::vector<Inventory>& inventories,
                                   std::string_view name) {
  std::vector<Provider> providers;
  for (std::size_t index = 0; index < inventories.size(); ++index) {
    const Inventory& inventory = inventories[index];
    const Package& package = *inventory.package;
    for (const Claim& claim : claims_of(inventory, name)) {
      const auto elsewhere = inventory.only_for_socs.find(name);
      providers.push_back(
          {package.name, index, package.activation, claim.kind(), path_of(claim.file->location),
           interface_of(claim), claim.declared->line, package.origin,
           elsewhere == inventory.only_for_socs.end() ? Socs() : elsewhere->second});
    }
  }
  return providers;
}

bool declares_kind(const Package& package, const View& view, Kind kind) {
  return any(package.files, [&](const DeclaringFile& file) {
    const bool may_have_kind =
        file.kind == kind || (file.kind == Kind::aclnn && kind == Kind::prototype);
    return may_have_kind && view.includes(kind, file.socs) &&
           any(file.content->declarations, [&](const Declared& each) { return each.kind == kind; });
  });
}

bool is_legacy_list(const DeclaringFile& file) {
  return ends_with(file.location.file, "-legacy.json");
}

}  // namespace optype_collector::internal
