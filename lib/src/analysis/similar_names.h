#pragma once

#include <vector>

#include "analysis/inventory.h"

namespace optype_collector::internal {

/// A warning for each two OpTypes of different packages that differ only in case or underscores.
/// With `candidates_only`, one of the two must be a candidate's.
Diagnostics find_similar_names(const std::vector<Inventory>& inventories, bool candidates_only);

}  // namespace optype_collector::internal
