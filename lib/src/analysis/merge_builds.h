#pragma once

#include <vector>

#include "model/package.h"

namespace optype_collector::internal {

// One package often comes in several builds: an installer for each CPU, a wheel, and the folder
// that they were made from.

/// One package that declares what any of the builds does.
Package merge_builds(std::vector<Package> builds);

/// A warning for each build whose OpTypes on a SoC are not those of the first build for that SoC.
Diagnostics find_differing_builds(const std::vector<Package>& builds);

}  // namespace optype_collector::internal
