#pragma once

#include "model/workspace_state.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// Fills the report's `pairs` and `passing_pairs`, once it is known which conflicts are allowed.
void add_pairs(Report& report, const WorkspaceState& workspace);

}  // namespace optype_collector::internal
