#pragma once

#include <string_view>
#include <vector>

#include "analysis/inventory.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

// What the catalog adds to a check against any CANN. `catalog` is its text.

/// Sets `builtin_since` on each conflict with `install`, the built-in side of them.
void date_conflicts(std::vector<SocReport>& socs, const Install& install, std::string_view catalog);

/// Sets `suggestion` on each conflict that involves a candidate. It is free on every SoC.
void suggest_names(std::vector<SocReport>& socs, const WorkspaceState& workspace,
                   std::string_view catalog);

/// A warning for each name of a candidate that does not clash with CANN in `socs`, but is built
/// into a release after the install's.
Diagnostics find_names_taken_later(const std::vector<SocReport>& socs,
                                   const WorkspaceState& workspace, Scope scope,
                                   std::string_view catalog);

}  // namespace optype_collector::internal
