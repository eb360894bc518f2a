#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "analysis/inventory.h"
#include "formats/snapshots.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

// In which releases of the catalog a name is built in.

/// Sets `builtin_since` on each conflict with `install`, the built-in side of them.
void date_conflicts(std::vector<SocReport>& socs, const Install& install);

/// The earliest release after the install's that has an operator or an API of this name.
std::optional<CatalogRelease> first_later_release_with(std::string_view name,
                                                       const Install& install);

/// A warning for each name of a candidate that does not clash with CANN in `socs`, but is built
/// into a release after the install's.
Diagnostics find_names_taken_later(const std::vector<SocReport>& socs,
                                   const WorkspaceState& workspace, Scope scope);

// Help with choosing a name. `catalog` is its text.

/// Sets `suggestion` on each conflict that involves a candidate. It is free on every SoC, in every
/// release of the catalog and in the catalog's public projects. Traces its rename too.
void suggest_names(std::vector<SocReport>& socs, const WorkspaceState& workspace,
                   std::string_view catalog);

/// A warning for each new name that a public project of the catalog ships. A name is new if it is
/// only proposed, as by `--name`, or if there is a base that lacks it.
Diagnostics find_names_in_use(const WorkspaceState& workspace);

}  // namespace optype_collector::internal
