#pragma once

#include "model/diagnostics.h"
#include "model/package.h"

namespace optype_collector::internal {

/// `api-version-unknown`, where the part of an operator that is not seen may generate an API that
/// `other` has.
Diagnostics find_possible_api_clashes(const Package& source, const Package& other);

/// Those against CANN, and the signs of a rename that is half done. A built package has none.
Diagnostics find_source_alarms(const Package& source, const Package& builtin);

}  // namespace optype_collector::internal
