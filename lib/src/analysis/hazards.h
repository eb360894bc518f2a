#pragma once

#include <vector>

#include "analysis/inventory.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// Every package in load order, followed by those that are not loaded.
std::vector<PackageInfo> load_order(const WorkspaceState& workspace);

/// The hazards in `config.ini`, ASCEND_CUSTOM_OPP_PATH and where packages lie.
Diagnostics find_settings_hazards(const WorkspaceState& workspace);

/// The hazards in one custom package's lists and kernels, on the SoCs of `folders`.
Diagnostics find_package_hazards(const Package& package, const Socs& folders,
                                 const Install& install);

/// The hazards in one custom package's shared libraries.
Diagnostics find_library_hazards(const Package& package, const Install& install);

/// The hazard of each hidden `.json` in one of these SoC folders.
Diagnostics find_hidden_lists(const Package& package, const Socs& folders);

/// The hazard if two loaded custom packages in a conflict have different interfaces.
std::optional<Diagnostic> find_interface_clash(const Conflict& conflict);

}  // namespace optype_collector::internal
