#pragma once

#include "model/diagnostics.h"
#include "model/workspace_state.h"
#include "optype_collector/report.h"
#include "policy/allow_list.h"

namespace optype_collector::internal {

/// Marks the entries that are stale, and returns a warning for each. `report` is that of a run that
/// looks for every conflict in every kind, and `allow` has been applied to it.
///
/// Several jobs may share one file, so an entry is stale only if this run is sure that none needs
/// it: it serves nothing, and all that it names was scanned and could be read.
Diagnostics find_stale_entries(AllowList& allow, const Report& report,
                               const WorkspaceState& workspace);

}  // namespace optype_collector::internal
