#pragma once

#include <vector>

#include "check/inventory.h"

namespace optype_collector::internal {

/// The names that two or more inventories declare, sorted and resolved. A provider's
/// `package_index` is its place in `inventories`.
std::vector<Conflict> find_conflicts(const std::vector<Inventory>& inventories);

}  // namespace optype_collector::internal
