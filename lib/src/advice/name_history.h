#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "formats/catalog_file.h"
#include "model/diagnostics.h"
#include "model/workspace_state.h"
#include "optype_collector/options.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

// In which releases of the catalog a name is built in.

/// Sets `builtin_since` on each conflict that involves CANN. `install` is the CANN that was
/// checked.
void date_conflicts(std::vector<SocReport>& socs, const Install& install);

/// The earliest release after the install's that has an operator or an API of this name.
std::optional<CatalogRelease> first_later_release_with(std::string_view name,
                                                       const Install& install);

/// A warning for each name of a candidate that does not clash with CANN in `socs`, but is built
/// into a release after the install's.
Diagnostics find_names_taken_later(const std::vector<SocReport>& socs,
                                   const WorkspaceState& workspace, Scope scope);

}  // namespace optype_collector::internal
