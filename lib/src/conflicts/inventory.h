#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/layers.h"
#include "model/package.h"
#include "model/spelling.h"
#include "util/containers.h"

namespace optype_collector::internal {

/// Which of a package's declarations count.
struct View {
  Socs folders;  ///< those that are read for one SoC, its own first
  Scope scope = Scope::aicore;

  [[nodiscard]] const std::string& soc() const { return folders.front(); }
  [[nodiscard]] bool includes(Kind kind, const Socs& socs) const {
    return is_in_scope(kind, scope) && counts_for(socs, folders);
  }
};

/// A declaration that counts in a view. It points into its package.
struct DeclarationRef {
  const FileDeclaration* declaration = nullptr;
  const DeclaringFile* file = nullptr;
  /// For an AI Core operator, its package's `REG_OP`, if there is one.
  const FileDeclaration* prototype = nullptr;
  bool is_op_def = false;  ///< as against an entry of a list; it needs no prototype to be whole
  /// Those of this name and kind that a custom package has besides.
  std::vector<DeclarationRef> others = {};

  [[nodiscard]] const std::string& name() const { return declaration->name; }
  [[nodiscard]] Kind kind() const { return declaration->kind; }
};

/// A stretch of an inventory's declarations, such as those of one name.
struct DeclarationRange {
  DeclarationRange(const DeclarationRef* from, const DeclarationRef* to) : first(from), last(to) {}
  DeclarationRange(const std::vector<DeclarationRef>& all)
      : first(all.data()), last(all.data() + all.size()) {}

  [[nodiscard]] const DeclarationRef* begin() const { return first; }
  [[nodiscard]] const DeclarationRef* end() const { return last; }

  const DeclarationRef* first;
  const DeclarationRef* last;
};

/// What one package declares in one view.
struct Inventory {
  const Package* package = nullptr;
  std::vector<DeclarationRef> declarations;  ///< by name, then kind; each pair once
  /// The operators that a custom package implements only for other SoCs, with those SoCs.
  std::map<std::string_view, Socs> only_for_socs = {};
  /// The prototypes that no build generates, by name. They are compared in either scope.
  std::vector<DeclarationRef> prototypes = {};
};

/// With a filter, only the names that it admits, which is much quicker for the built-in package.
Inventory take_inventory(const Package& package, const View& view,
                         const NameFilter* filter = nullptr);

/// An inventory for several SoCs at once, which still has every repeat of a name. Sorting takes
/// longest, so it is done once here, and each SoC's inventory is then picked from this one.
using RawInventory = Inventory;

/// One for each package, in their order. The view may have the folders of several SoCs. The
/// built-in one has only the names that are equal or similar to a custom one, since no other can
/// conflict.
std::vector<RawInventory> take_raw_inventories(const std::vector<const Package*>& packages,
                                               const View& view);

/// The same for the one SoC of the view, ready to be searched for conflicts.
std::vector<Inventory> take_inventories(const std::vector<const Package*>& packages,
                                        const View& view);

/// The inventory of some names, from their declarations in a raw one.
Inventory inventory_among(const Package& package, DeclarationRange all, const View& view);

/// All that the package declares for any SoC, or what the filter admits, in the order of its files.
std::vector<DeclarationRef> all_declarations(const Package& package,
                                             const NameFilter* filter = nullptr);

/// The declarations of one name, by kind.
DeclarationRange declarations_named(DeclarationRange sorted, std::string_view name);

/// Whether one of them would clash with a declaration of this kind.
inline bool any_clashes(DeclarationRange declarations, Kind kind) {
  return any(declarations,
             [&](const DeclarationRef& ref) { return kinds_clash(ref.kind(), kind); });
}

// These three read what they need when first asked, and give null where it is unknown.

/// An entry of a list is completed by its prototype.
std::shared_ptr<const Signature> signature_of(const DeclarationRef& ref);
std::shared_ptr<const Parameters> parameters_of(const DeclarationRef& ref);

/// An AI Core declaration's interface, with the attributes of its prototype; nothing if it is
/// unknown.
std::optional<Interface> interface_of(const DeclarationRef& ref);

/// What is compared of the name. It reads the details too.
Layers layers_of(const Inventory& inventory, std::string_view name);

/// The providers that the inventories have for one name. A provider's index is its place in them.
std::vector<Provider> providers_of(const std::vector<Inventory>& inventories,
                                   std::string_view name);

/// Whether the package declares anything of this kind in the view.
bool declares_kind(const Package& package, const View& view, Kind kind);

/// Whether it is an operator with code of its own, as against a prototype that may be a copy.
bool defines_operator(const DeclarationRef& ref);

/// The part of a split list that loses to the other parts.
bool is_legacy_list(const DeclaringFile& file);

}  // namespace optype_collector::internal
