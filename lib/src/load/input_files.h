#pragma once

#include <string>
#include <vector>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The files on disk that give the workspace declarations or settings.
std::vector<std::string> input_files(const WorkspaceState& workspace);

}  // namespace optype_collector::internal
