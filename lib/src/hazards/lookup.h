#pragma once

#include <optional>
#include <string>
#include <vector>

#include "conflicts/inventory.h"
#include "model/asked_name.h"
#include "model/package.h"
#include "model/workspace_state.h"
#include "optype_collector/diagnostic.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// What `--which` takes a pasted text for. An OpType of that very name comes first.
AskedName name_to_look_up(const std::string& typed, const WorkspaceState& workspace);

/// A warning if what `--renamed` was given is only like a name that some package has.
std::optional<Diagnostic> doubt_old_name(const std::string& typed, const WorkspaceState& workspace);

/// Who provides a name among `packages`, and what is near it in the whole workspace if no loaded
/// kernel has it.
Lookup look_up(const AskedName& asked, const std::vector<const Package*>& packages,
               const WorkspaceState& workspace, const View& view);

}  // namespace optype_collector::internal
