#pragma once

#include "compare/comparison.h"
#include "model/layers.h"

namespace optype_collector::internal {

/// The one comparison, for source, builds, snapshots and the catalog alike. Each layer is compared
/// only with its like. The aspects are sorted, and breaking differences come first.
Comparison compare_layers(const Layers& left, const Layers& right);

/// Whether callers of one side would pass wrong arguments to the other.
bool has_breaking_difference(const Comparison& comparison);

}  // namespace optype_collector::internal
