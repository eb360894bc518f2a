#pragma once

#include "model/package.h"

namespace optype_collector::internal {

/// `half-renamed`: an operator has no tiling, while its folder registers tiling for a name that the
/// source does not implement.
Diagnostics find_half_renamed(const Package& source);

/// `calls-old-name`: the source calls an API of CANN's, and never its own API that is named after
/// it.
Diagnostics find_calls_of_old_names(const Package& source, const Package& builtin);

/// `api-version-unknown`.
Diagnostics find_unread_versions(const Package& source);

/// `api-version-unknown`, where the part of an operator that is not seen may generate an API that
/// `other` has.
Diagnostics find_possible_api_clashes(const Package& source, const Package& other);

/// All of them, against CANN. A built package has none.
Diagnostics find_source_alarms(const Package& source, const Package& builtin);

}  // namespace optype_collector::internal
