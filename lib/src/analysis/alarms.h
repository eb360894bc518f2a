#pragma once

#include <vector>

#include "model/package.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// `api-version-unknown`, where the part of an operator that is not seen may generate an API that
/// `other` has.
Diagnostics find_possible_api_clashes(const Package& source, const Package& other);

/// Those against CANN, and the signs of a rename that is half done. A built package has none.
Diagnostics find_source_alarms(const Package& source, const Package& builtin);

// Builds that disagree with their source, or with each other.

/// A warning for each source with operators that the candidates built from it lack, on the SoCs
/// that those are built for.
Diagnostics find_operators_not_built(const std::vector<Package>& packages);

/// A warning for each name to which a source and its installed build give different signatures, on
/// one of the SoCs of `folders`.
Diagnostics find_outdated_installs(const WorkspaceState& workspace, const Socs& folders);

/// A warning for each build whose OpTypes on a SoC are not those of the first build for that SoC.
Diagnostics find_differing_builds(const std::vector<Package>& builds);

}  // namespace optype_collector::internal
