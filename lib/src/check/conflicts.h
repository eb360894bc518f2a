#pragma once

#include <vector>

#include "check/inventory.h"

namespace optype_collector::internal {

/// The names that two or more inventories declare, sorted and resolved. A provider's
/// `package_index` is its place in `inventories`.
std::vector<Conflict> find_conflicts(const std::vector<Inventory>& inventories);

/// An aclnn API clashes only with an aclnn API; every other kind with every other.
inline bool kinds_clash(Kind left, Kind right) {
  return (left == Kind::aclnn) == (right == Kind::aclnn);
}

/// The first provider of each package, in load order.
std::vector<const Provider*> one_provider_per_package(const Resolution& resolution);

}  // namespace optype_collector::internal
