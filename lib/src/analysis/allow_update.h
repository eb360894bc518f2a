#pragma once

#include "analysis/allow_list.h"

namespace optype_collector::internal {

/// What `--write-allow` writes, once `allow` has been applied to `report`: each entry that is not
/// stale, with what it was found to accept, and new lines or entries for all that fails.
std::vector<AllowEntry> updated_entries(const AllowList& allow, const Report& report,
                                        const WorkspaceState& workspace);

}  // namespace optype_collector::internal
