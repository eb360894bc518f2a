#pragma once

#include <string>
#include <vector>

#include "cann/package.h"

namespace optype_collector::internal {

// One package can come in several builds. All of them must have been read.

/// Adds the later builds' entries to the first, and warns of those that differ for one SoC.
Diagnostics merge_builds(Package& first, std::vector<Package> later);

/// The OpTypes of `build` that none of `packages` has for the same SoC.
std::vector<std::string> optypes_only_in(const Package& build,
                                         const std::vector<const Package*>& packages);

}  // namespace optype_collector::internal
