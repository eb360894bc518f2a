#pragma once

#include <vector>

#include "analysis/inventory.h"

namespace optype_collector::internal {

/// Every reason to doubt that what was read of the package tells the whole story in this view.
std::vector<Gap> find_gaps(const Package& package, const View& view);

/// What could not be read of a candidate, for whichever SoC, as errors: it is not fit to ship.
Diagnostics candidate_failures(const Package& candidate, Scope scope);

/// Whether the built-in package is empty or partial for this SoC, as in a container made for
/// another chip. A file that failed to read is neither: nobody knows what it holds.
bool is_placeholder_soc(const Package& builtin, const Socs& folders);

}  // namespace optype_collector::internal
