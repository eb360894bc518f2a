#pragma once

#include <functional>
#include <vector>

#include "analysis/layer_comparison.h"

namespace optype_collector::internal {

/// Is given a provider of each of two packages, and how the two compare.
using PairVisitor = std::function<void(const Provider&, const Provider&, const Comparison&)>;

/// Visits each two packages that are rivals over the name. Past the limit on distinct
/// declarations, a pair has nothing compared.
void compare_pairs(const std::vector<Provider>& providers, const PairVisitor& visit);

}  // namespace optype_collector::internal
