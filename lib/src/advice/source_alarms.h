#pragma once

#include "model/diagnostics.h"
#include "model/package.h"

namespace optype_collector::internal {

/// The warning `api-version-unknown` for each operator whose definition was seen only in part, if
/// the rest could generate an API that `other` has, such as `aclnnFooV2`.
Diagnostics find_possible_api_clashes(const Package& source, const Package& other);

/// The same against CANN, and the signs that a rename is half done: tiling or a call that still has
/// the old name. A built package gets none.
Diagnostics find_source_alarms(const Package& source, const Package& builtin);

}  // namespace optype_collector::internal
