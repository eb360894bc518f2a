#pragma once

#include "model/diagnostics.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// A warning for each two loaded packages, CANN included, whose tiling or API libraries export one
/// strong symbol. It reads the libraries.
Diagnostics find_symbol_clashes(const WorkspaceState& workspace);

}  // namespace optype_collector::internal
