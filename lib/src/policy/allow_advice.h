#pragma once

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// Ends the fix of each diagnostic that `--write-allow` settles with the flags that do so.
void add_allow_advice(Report& report);

}  // namespace optype_collector::internal
