#pragma once

#include <string>

#include "optype_collector/report.h"

namespace optype_collector::internal {

std::string brief_report(const Report& report, bool in_colour);

}  // namespace optype_collector::internal
