#pragma once

// A program that links `-lcust_opapi` goes by LD_LIBRARY_PATH, and gets one library of that name.

#include <optional>
#include <string>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// A warning for each installed package that wins APIs, and whose library such a program misses.
Diagnostics find_hidden_libraries(const WorkspaceState& workspace);

/// The same for one API, which this package wins.
std::optional<Diagnostic> find_hidden_api(const std::string& api, const Package& winner,
                                          const WorkspaceState& workspace);

}  // namespace optype_collector::internal
