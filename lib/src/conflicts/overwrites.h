#pragma once

// What an installer removes when it replaces an installed package of its vendor name.

#include <vector>

#include "conflicts/inventory.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// What installing the candidates would wipe on one SoC.
std::vector<Overwrite> find_overwrites(const WorkspaceState& workspace, const View& view);

/// A warning for each replaced package that also has SoCs which were not scanned.
Diagnostics unchecked_overwrites(const WorkspaceState& workspace, const Socs& scanned);

}  // namespace optype_collector::internal
