#pragma once

#include <ostream>

#include "optype_collector/report.h"

namespace optype_collector::internal {

void write_markdown_report(std::ostream& stream, const Report& report);

}  // namespace optype_collector::internal
