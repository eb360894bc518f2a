#pragma once

#include <string_view>
#include <vector>

#include "model/diagnostics.h"
#include "model/workspace_state.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

// Help with choosing a name.

/// Sets `suggestion` on each conflict that involves a candidate. It is free on every SoC, in every
/// release of the catalog and in the catalog's public projects. `catalog` is the text of the
/// catalog. It also sets `renamed_to` and `generated_from`, which tell where a rename must begin or
/// go on.
void suggest_names(std::vector<SocReport>& socs, const WorkspaceState& workspace,
                   std::string_view catalog);

/// A warning for each new name that a public project of the catalog ships. A name is new if it is
/// only proposed, as by `--name`, or if there is a base that lacks it.
Diagnostics find_names_in_use(const WorkspaceState& workspace);

}  // namespace optype_collector::internal
