#pragma once

#include <ostream>

#include "optype_collector/report.h"

namespace optype_collector::internal {

void write_junit_report(std::ostream& out, const Report& report);

}  // namespace optype_collector::internal
