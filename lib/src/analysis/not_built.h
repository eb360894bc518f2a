#pragma once

#include <vector>

#include "model/package.h"

namespace optype_collector::internal {

/// A warning for each source with operators that the candidates built from it lack, on the SoCs
/// that those are built for.
Diagnostics find_operators_not_built(const std::vector<Package>& packages);

}  // namespace optype_collector::internal
