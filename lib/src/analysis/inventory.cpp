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

/// They are sorted, so a name's prototypes follow its AI Core declarations.
void attach_prototypes(std::vector<DeclarationRef>& declarations) {
  DeclarationRef* ai_core = nullptr;
  for (DeclarationRef& ref : declarations) {
    if (ai_core != nullptr && ai_core->name() != ref.name()) ai_core = nullptr;
    if (ai_core == nullptr && ref.kind() == Kind::ai_core) ai_core = &ref;
    if (ai_core != nullptr && ai_core->prototype == nullptr && ref.kind() == Kind::prototype &&
        ref.declaration->interface) {
      ai_core->prototype = &*ref.declaration->interface;
    }
  }
}

struct ByName {
  bool operator()(const DeclarationRef& ref, std::string_view name) const {
    return ref.name() < name;
  }
  bool operator()(std::string_view name, const DeclarationRef& ref) const {
    return name < ref.name();
  }
};

void find_other_socs(Inventory& inventory, const View& view) {
  const auto implements = [](const DeclarationRef& ref) { return is_implementation(ref.kind()); };
  for (const DeclaringFile& file : inventory.package->files) {
    if (counts_for(file.socs, view.folders)) continue;
    for (const FileDeclaration& each : file.content->declarations) {
      const std::vector<DeclarationRef> here = declarations_named(inventory, each.name);
      if (here.empty() || any(here, implements)) continue;
      Socs& socs = inventory.only_for_socs[each.name];
      append(socs, file.socs);
      sort_unique(socs);
    }
  }
}

}  // namespace

Inventory take_inventory(const Package& package, const View& view, const NameFilter* filter) {
  std::vector<DeclarationRef> declarations;
  for (const DeclaringFile& file : package.files) {
    // Prototypes are taken in any scope, since they complete the interfaces.
    const bool may_have_prototypes =
        file.kind == Kind::prototype ||
        (file.kind == Kind::aclnn && package.type == PackageType::custom);
    if (!view.includes(may_have_prototypes ? Kind::ai_core : file.kind, file.socs)) continue;
    for (const FileDeclaration& each : file.content->declarations) {
      if (filter == nullptr || filter->admits(each.name)) declarations.push_back({&each, &file});
    }
  }
  std::stable_sort(declarations.begin(), declarations.end(),
                   [&](const DeclarationRef& left, const DeclarationRef& right) {
                     if (const int order = left.name().compare(right.name()); order != 0)
                       return order < 0;
                     if (left.kind() != right.kind()) return left.kind() < right.kind();
                     return rank_of(*left.file, view) < rank_of(*right.file, view);
                   });
  attach_prototypes(declarations);
  const auto same = [](const DeclarationRef& left, const DeclarationRef& right) {
    return left.kind() == right.kind() && left.name() == right.name();
  };
  declarations.erase(std::unique(declarations.begin(), declarations.end(), same),
                     declarations.end());
  remove_where(declarations,
               [&](const DeclarationRef& ref) { return !is_in_scope(ref.kind(), view.scope); });

  Inventory inventory{&package, std::move(declarations)};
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
    for (const DeclarationRef& ref : inventories[index].declarations) custom_names.add(ref.name());
  }
  for (std::size_t index = 0; index < packages.size(); ++index) {
    if (packages[index]->type == PackageType::custom) continue;
    inventories[index] = custom_names.empty()
                             ? Inventory{packages[index], {}}
                             : take_inventory(*packages[index], view, &custom_names);
  }
  return inventories;
}

std::vector<DeclarationRef> declarations_named(const Inventory& inventory, std::string_view name) {
  const auto [first, last] = std::equal_range(inventory.declarations.begin(),
                                              inventory.declarations.end(), name, ByName());
  return {first, last};
}

std::optional<Interface> interface_of(const DeclarationRef& ref) {
  if (ref.kind() != Kind::ai_core) return std::nullopt;
  std::optional<Interface> interface = ref.declaration->interface;
  if (interface && ref.prototype != nullptr) {
    append(interface->attributes, ref.prototype->attributes);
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
    for (const DeclarationRef& ref : declarations_named(inventory, name)) {
      const auto elsewhere = inventory.only_for_socs.find(name);
      providers.push_back(
          {package.name, index, package.activation, ref.kind(), path_of(ref.file->location),
           interface_of(ref), ref.declaration->line, package.origin,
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
           any(file.content->declarations,
               [&](const FileDeclaration& each) { return each.kind == kind; });
  });
}

bool is_legacy_list(const DeclaringFile& file) {
  return ends_with(file.location.file, "-legacy.json");
}

}  // namespace optype_collector::internal
