#pragma once

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// Adds the `--write-allow` command to the fix of each diagnostic that it would settle.
void add_allow_advice(Report& report);

}  // namespace optype_collector::internal
