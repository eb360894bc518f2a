#pragma once

#include <optional>

#include "model/diagnostics.h"
#include "model/package.h"
#include "model/workspace_state.h"
#include "optype_collector/diagnostic.h"

namespace optype_collector::internal {

/// The hazards in one custom package's shared libraries.
Diagnostics find_library_hazards(const Package& package, const Install& install);

/// The hazard if the package's tiling library is missing, or a gap if it cannot be read.
std::optional<Diagnostic> find_missing_tiling(const Package& package);

}  // namespace optype_collector::internal
