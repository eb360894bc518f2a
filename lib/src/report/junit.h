#pragma once

#include <ostream>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// A test case for each name that conflicts, and for each other finding.
void write_junit_report(std::ostream& out, const Report& report);

}  // namespace optype_collector::internal
