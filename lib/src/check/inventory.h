#pragma once

#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "cann/package.h"

namespace optype_collector::internal {

/// A declaration that counts for the SoC. It points into its package.
struct Declared {
  std::string_view name;
  Kind kind = Kind::ai_core;
  const Declaration* declaration = nullptr;
  const Entry* entry = nullptr;
};

/// Which of a package's entries count, and how seriously their troubles are taken.
struct SocView {
  std::vector<std::string> folders;  ///< the SoC's own first
  Scope scope = Scope::aicore;
  bool strict = false;
};

/// What one package declares for one SoC in one scope.
struct Inventory {
  const Package* package = nullptr;
  std::vector<Declared> declared;  ///< by name, then kind; each pair once
  std::vector<Source> sources;     ///< empty if the package has nothing for the SoC
  Diagnostics diagnostics;
};

/// The entries of `package` that count for the SoC must have been read.
Inventory take_inventory(const Package& package, const SocView& view);

/// Only the declarations of `names`, without sources or diagnostics, which is much quicker.
Inventory take_partial_inventory(const Package& package, const SocView& view,
                                 const std::unordered_set<std::string_view>& names);

/// The distinct names, without those that are only aclnn APIs.
std::vector<std::string> optypes_of(const Inventory& inventory);

bool has_ai_core_operator(const Inventory& inventory);

/// The declarations of one name, by kind.
std::vector<Declared> declarations_of(const Inventory& inventory, std::string_view name);

/// The provider that `declared` makes of package number `package_index`.
Provider provider_of(const Inventory& inventory, std::size_t package_index,
                     const Declared& declared);

}  // namespace optype_collector::internal
