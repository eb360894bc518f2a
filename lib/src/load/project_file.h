#pragma once

#include "model/diagnostics.h"
#include "model/project.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

/// Finds the project file that `inputs.config` asks for, and puts its settings in place of the
/// inputs that were not given. If it cannot be used, `diagnostics` says why.
ProjectFile apply_project_file(Inputs& inputs, Diagnostics& diagnostics);

}  // namespace optype_collector::internal
