#pragma once

// In some releases, the aclnn loader takes AI CPU operators only from folders of certain names.

#include <optional>
#include <string>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The hazard if a loaded package has an API library, and this CANN skips its AI CPU operators.
/// With `only`, just for the operator of that name.
std::optional<Diagnostic> find_skipped_aicpu(const Package& package, const Install& install,
                                             const std::string* only = nullptr);

}  // namespace optype_collector::internal
