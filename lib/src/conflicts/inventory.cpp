#include "conflicts/inventory.h"

#include <algorithm>

#include "model/declarations.h"
#include "model/providers.h"
#include "model/signature_spelling.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Of two declarations of one name and kind, the one with the lower rank counts. A SoC's own folder
/// beats the folder with its old name, which is why that weighs 2. Within a folder, any list beats
/// `-legacy.json`.
int rank_of(const DeclaringFile& file, const View& view) {
  const bool is_under_old_name = !file.socs.empty() && !contains(file.socs, view.soc());
  return (is_under_old_name ? 2 : 0) + (is_legacy_list(file) ? 1 : 0);
}

/// Points each name's first AI Core declaration at its `REG_OP`. The declarations are sorted, so a
/// name's prototypes come after its AI Core declarations. A generated prototype is only a copy of
/// the `OpDef`, and has nothing to add to it.
void attach_prototypes(std::vector<DeclarationRef>& declarations) {
  DeclarationRef* ai_core = nullptr;
  for (DeclarationRef& ref : declarations) {
    if (ai_core != nullptr && ai_core->name() != ref.name()) ai_core = nullptr;
    if (ai_core == nullptr && ref.kind() == Kind::ai_core) ai_core = &ref;
    if (ai_core != nullptr && ai_core->prototype == nullptr && ref.kind() == Kind::prototype &&
        !ref.file->is_generated) {
      ai_core->prototype = ref.declaration;
    }
  }
}

/// The declaration's signature, with what its package's `REG_OP` adds to it.
std::shared_ptr<const Signature> completed_signature(const DeclarationRef& ref) {
  std::shared_ptr<const Signature> own = details_of(*ref.declaration).signature;
  if (!own || ref.prototype == nullptr) return own;
  const std::shared_ptr<const Signature> prototype = details_of(*ref.prototype).signature;
  if (!prototype) return own;
  const std::shared_ptr<Excerpts>& excerpts = ref.declaration->excerpts;
  return excerpts ? excerpts->pool().merge(own, prototype)
                  : std::make_shared<const Signature>(with_prototype(*own, *prototype));
}

/// Keeps the first of the sorted declarations of each name and kind. A lower rank wins, and so does
/// a hand-written API over a generated one. Any other may be the one that runs, so it joins
/// `others`.
std::vector<DeclarationRef> one_for_each_kind(std::vector<DeclarationRef> all,
                                              const Package& package, const View& view) {
  std::vector<DeclarationRef> firsts;
  firsts.reserve(all.size());
  for (DeclarationRef& ref : all) {
    DeclarationRef* first = firsts.empty() ? nullptr : &firsts.back();
    if (first == nullptr || first->kind() != ref.kind() || first->name() != ref.name()) {
      firsts.push_back(std::move(ref));
    } else if (package.type == PackageType::custom &&
               rank_of(*first->file, view) == rank_of(*ref.file, view) &&
               first->file->is_generated == ref.file->is_generated) {
      ref.prototype = first->prototype;
      first->others.push_back(std::move(ref));
    }
  }
  return firsts;
}

Definition definition_of(const DeclarationRef& ref) {
  return {path_of(ref.file->location), signature_of(ref), parameters_of(ref)};
}

void add_definitions(const DeclarationRef& ref, Definitions& layer) {
  Details details = details_of(*ref.declaration);
  // The first definition goes without its file, which is only needed to tell later ones from it.
  add_definition(layer, {layer.empty() ? "" : path_of(ref.file->location),
                         std::move(details.signature), std::move(details.parameters)});
  for (const DeclarationRef& other : ref.others) add_definitions(other, layer);
}

/// Fills `only_for_socs`, with the names that count on this SoC, as through a prototype, but have
/// their kernels only on others.
void find_other_socs(Inventory& inventory, DeclarationRange all, const View& view) {
  const auto implements = [](const DeclarationRef& ref) { return is_implementation(ref.kind()); };
  for (const DeclarationRef& each : all) {
    if (counts_for(each.file->socs, view.folders)) continue;
    const DeclarationRange here = declarations_named(inventory.declarations, each.name());
    if (here.first != here.last && !any(here, implements))
      append(inventory.only_for_socs[each.name()], each.file->socs);
  }
  for (auto& [name, socs] : inventory.only_for_socs) sort_unique(socs);
}

/// Of the built-in package, only the files that count in the view are read.
RawInventory raw_inventory(const Package& package, const View& view, const NameFilter* filter) {
  const bool is_custom = package.type == PackageType::custom;
  std::vector<DeclarationRef> declarations;
  for (const DeclaringFile& file : package.files) {
    // Prototypes are taken in any scope, since they complete the interfaces. A custom package's
    // header in `op_api/include` is of the kind aclnn, but may hold `REG_OP`s too.
    const bool may_have_prototypes =
        file.kind == Kind::prototype || (file.kind == Kind::aclnn && is_custom);
    if (!(may_have_prototypes || is_in_scope(file.kind, view.scope)) ||
        !(is_custom || counts_for(file.socs, view.folders)))
      continue;
    // In source, an AI Core operator is an `OpDef` unless it is an entry of an `.ini` list.
    const bool has_op_defs = package.origin.form == Form::source && file.kind == Kind::ai_core &&
                             lower_suffix(file.location.file) != "ini";
    for (const FileDeclaration& each : file.content->declarations) {
      if (filter == nullptr || filter->admits(each.name))
        declarations.push_back({&each, &file, nullptr, has_op_defs});
    }
  }
  sort_runs(declarations, [](const DeclarationRef& left, const DeclarationRef& right) {
    const int order = left.name().compare(right.name());
    return order != 0 ? order < 0 : left.kind() < right.kind();
  });
  return {&package, std::move(declarations)};
}

}  // namespace

Inventory inventory_among(const Package& package, DeclarationRange all, const View& view) {
  std::vector<DeclarationRef> declarations;
  std::copy_if(
      all.begin(), all.end(), std::back_inserter(declarations),
      [&](const DeclarationRef& each) { return counts_for(each.file->socs, view.folders); });
  sort_runs(declarations, [&](const DeclarationRef& left, const DeclarationRef& right) {
    if (const int order = left.name().compare(right.name()); order != 0) return order < 0;
    if (left.kind() != right.kind()) return left.kind() < right.kind();
    return rank_of(*left.file, view) < rank_of(*right.file, view);
  });
  attach_prototypes(declarations);
  std::vector<DeclarationRef> prototypes;
  std::copy_if(declarations.begin(), declarations.end(), std::back_inserter(prototypes),
               [](const DeclarationRef& ref) {
                 return ref.kind() == Kind::prototype && !ref.file->is_generated;
               });
  declarations = one_for_each_kind(std::move(declarations), package, view);
  remove_where(declarations,
               [&](const DeclarationRef& ref) { return !is_in_scope(ref.kind(), view.scope); });

  Inventory inventory{&package,
                      std::move(declarations),
                      {},
                      one_for_each_kind(std::move(prototypes), package, view)};
  if (package.type == PackageType::custom) find_other_socs(inventory, all, view);
  return inventory;
}

Inventory take_inventory(const Package& package, const View& view, const NameFilter* filter) {
  return inventory_among(package, raw_inventory(package, view, filter).declarations, view);
}

std::vector<RawInventory> take_raw_inventories(const std::vector<const Package*>& packages,
                                               const View& view) {
  std::vector<RawInventory> all(packages.size());
  NameFilter custom_names;
  for (std::size_t index = 0; index < packages.size(); ++index) {
    all[index].package = packages[index];
    if (packages[index]->type == PackageType::builtin) continue;
    all[index] = raw_inventory(*packages[index], view, nullptr);
    for (const DeclarationRef& ref : all[index].declarations) custom_names.add(ref.name());
  }
  for (RawInventory& each : all) {
    if (each.package->type == PackageType::builtin && !custom_names.empty())
      each = raw_inventory(*each.package, view, &custom_names);
  }
  return all;
}

std::vector<Inventory> take_inventories(const std::vector<const Package*>& packages,
                                        const View& view) {
  return mapped(take_raw_inventories(packages, view), [&](const RawInventory& each) {
    return inventory_among(*each.package, each.declarations, view);
  });
}

std::vector<DeclarationRef> all_declarations(const Package& package, const NameFilter* filter) {
  std::vector<DeclarationRef> all;
  for (const DeclaringFile& file : package.files) {
    for (const FileDeclaration& each : file.content->declarations) {
      if (filter == nullptr || filter->admits(each.name)) all.push_back({&each, &file});
    }
  }
  return all;
}

DeclarationRange declarations_named(DeclarationRange sorted, std::string_view name) {
  sorted.first = std::partition_point(sorted.first, sorted.last,
                                      [&](const DeclarationRef& ref) { return ref.name() < name; });
  const DeclarationRef* last = sorted.first;
  while (last != sorted.last && last->name() == name) ++last;
  return {sorted.first, last};
}

std::shared_ptr<const Signature> signature_of(const DeclarationRef& ref) {
  if (!is_optype(ref.kind())) return nullptr;
  return ref.is_op_def ? details_of(*ref.declaration).signature : completed_signature(ref);
}

std::shared_ptr<const Parameters> parameters_of(const DeclarationRef& ref) {
  return ref.kind() == Kind::aclnn ? details_of(*ref.declaration).parameters : nullptr;
}

std::optional<Interface> interface_of(const DeclarationRef& ref) {
  if (ref.kind() != Kind::ai_core) return std::nullopt;
  const std::shared_ptr<const Signature> signature = completed_signature(ref);
  return signature ? interface_of(*signature) : std::nullopt;
}

Layers layers_of(const Inventory& inventory, std::string_view name) {
  Layers layers;
  for (const DeclarationRef& ref : declarations_named(inventory.declarations, name)) {
    if (ref.kind() != Kind::aclnn) layers.has_operator = true;
    if (ref.kind() == Kind::aclnn) {
      add_definitions(ref, layers.apis);
    } else if (ref.kind() == Kind::ai_core) {
      add_definitions(ref, layers.implementations);
    } else if (ref.file->is_generated ||
               (is_implementation(ref.kind()) && details_of(*ref.declaration).signature)) {
      // A generated prototype has the signature of its `OpDef`, and counts on every SoC. So it
      // speaks for the operator on a SoC that the `OpDef` is not for.
      add_definitions(ref, layers.stand_ins);
    }
  }
  if (!layers.has_operator) return layers;
  const bool is_proposed = inventory.package->origin.form == Form::proposal;
  for (const DeclarationRef& prototype : declarations_named(inventory.prototypes, name)) {
    // Unlike a `REG_OP`, an msOpGen prototype gives the very dtypes that its kernel will take, so
    // the first one with a signature counts as the implementation.
    Definitions& of_proposal =
        layers.implementations.empty() && details_of(*prototype.declaration).signature
            ? layers.implementations
            : layers.stand_ins;
    add_definitions(prototype, is_proposed ? of_proposal : layers.reg_ops);
  }
  remove_where(layers.reg_ops, [](const Definition& each) { return !each.signature; });
  return layers;
}

std::vector<Provider> providers_of(const std::vector<Inventory>& inventories,
                                   std::string_view name) {
  std::vector<Provider> providers;
  for (std::size_t index = 0; index < inventories.size(); ++index) {
    const Inventory& inventory = inventories[index];
    const Package& package = *inventory.package;
    std::shared_ptr<Layers> layers;
    for (const DeclarationRef& ref : declarations_named(inventory.declarations, name)) {
      if (!layers) layers = std::make_shared<Layers>(layers_of(inventory, name));
      const auto elsewhere = inventory.only_for_socs.find(name);
      providers.push_back(
          {package.name, index, activation_of(package, ref.kind()), ref.kind(),
           path_of(ref.file->location), interface_of(ref), ref.declaration->line, package.origin,
           elsewhere == inventory.only_for_socs.end() ? Socs() : elsewhere->second,
           signature_of(ref), parameters_of(ref), mapped(ref.others, definition_of), layers});
      // This tells later whether a program that links us has edited a provider's signature.
      layers->shown.push_back(providers.back().signature);
    }
  }
  return providers;
}

bool declares_kind(const Package& package, const View& view, Kind kind) {
  return any(package.files, [&](const DeclaringFile& file) {
    // A header in `op_api/include` is of the kind aclnn, but may hold `REG_OP`s too.
    const bool may_have_kind =
        file.kind == kind || (file.kind == Kind::aclnn && kind == Kind::prototype);
    return may_have_kind && view.includes(kind, file.socs) &&
           any(file.content->declarations,
               [&](const FileDeclaration& each) { return each.kind == kind; });
  });
}

bool defines_operator(const DeclarationRef& ref) {
  // A Python class with `@register_op_impl` has code of its own, but is read as a prototype.
  return is_implementation(ref.kind()) || ends_with(ref.file->location.file, ".py");
}

bool is_legacy_list(const DeclaringFile& file) {
  return ends_with(file.location.file, "-legacy.json");
}

}  // namespace optype_collector::internal
