#pragma once

#include <string>
#include <vector>

#include "analysis/inventory.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// Who provides a name among `packages`, and what is near it in the whole workspace if no loaded
/// kernel has it. `typed` may be spelled as an aclnn symbol.
Lookup look_up(const std::string& typed, const std::vector<const Package*>& packages,
               const WorkspaceState& workspace, const View& view);

}  // namespace optype_collector::internal
