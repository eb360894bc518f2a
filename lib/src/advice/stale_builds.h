#pragma once

#include <vector>

#include "model/diagnostics.h"
#include "model/package.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

// Builds that disagree with their source.

/// A warning for each source with operators that the candidates built from it lack, on the SoCs
/// that those are built for.
Diagnostics find_operators_not_built(const std::vector<Package>& packages);

/// A warning for each name to which a source and its installed build give different signatures, on
/// one of the SoCs of `folders`.
Diagnostics find_outdated_installs(const WorkspaceState& workspace, const Socs& folders);

}  // namespace optype_collector::internal
