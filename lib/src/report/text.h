#pragma once

#include <ostream>

#include "optype_collector/report.h"

namespace optype_collector::internal {

// These two grow with the number of SoCs, so they hold no more than one SoC's part at a time.

void write_text_report(std::ostream& stream, const Report& report);

}  // namespace optype_collector::internal
