#pragma once

#include <string>

#include "model/diagnostics.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// A hazard for each package that wins APIs which torch_npu would take from another library. With
/// `only`, just for the API of that name.
Diagnostics find_torch_npu_hazards(const WorkspaceState& workspace,
                                   const std::string* only = nullptr);

}  // namespace optype_collector::internal
