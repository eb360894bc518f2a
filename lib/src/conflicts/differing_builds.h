#pragma once

#include <vector>

#include "model/diagnostics.h"
#include "model/package.h"

namespace optype_collector::internal {

/// A warning for each build whose OpTypes on a SoC are not those of the first build for that SoC.
Diagnostics find_differing_builds(const std::vector<Package>& builds);

}  // namespace optype_collector::internal
