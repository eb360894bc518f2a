#pragma once

#include "formats/allow_file.h"
#include "model/workspace_state.h"
#include "optype_collector/report.h"
#include "policy/allow_list.h"

namespace optype_collector::internal {

/// What `--write-allow` does, once `allow` has been applied to `report`. It drops the stale
/// entries, gives the others the lines of what they accept, and adds lines or entries for all that
/// fails.
AllowChanges allow_changes(const AllowList& allow, const Report& report,
                           const WorkspaceState& workspace);

}  // namespace optype_collector::internal
