#pragma once

#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "model/workspace_state.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// The shell command that puts a package first on ASCEND_CUSTOM_OPP_PATH.
Fix prepend_to_path(const std::string& folder);

/// Every package in load order, followed by those that are not loaded.
std::vector<PackageInfo> load_order(const WorkspaceState& workspace);

/// The hazards in `config.ini`, ASCEND_CUSTOM_OPP_PATH and where packages lie.
Diagnostics find_settings_hazards(const WorkspaceState& workspace);

}  // namespace optype_collector::internal
