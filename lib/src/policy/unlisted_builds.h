#pragma once

#include "model/workspace_state.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// A warning for each rival of a source that one more line in the project file would make that
/// source's own build. It is about the first name over which the two still fail. If the rival has
/// several of the source's operators and no other, `items` are all the names that the line settles.
Diagnostics find_unlisted_builds(const Report& report, const WorkspaceState& workspace);

}  // namespace optype_collector::internal
