#pragma once

#include <optional>
#include <string_view>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// Searches a value of LD_LIBRARY_PATH for `libcust_opapi.so`, as glibc's dynamic loader does.
/// The workspace must have its install and its packages.
std::optional<LinkedLibrary> find_linked_library(std::string_view library_path,
                                                 const WorkspaceState& workspace);

}  // namespace optype_collector::internal
