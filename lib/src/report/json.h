#pragma once

#include <ostream>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// Everything in the report, as docs/schemas/report.schema.json describes it. It writes each SoC's
/// part as it goes, since the whole can be very large.
void write_json_report(std::ostream& out, const Report& report);

}  // namespace optype_collector::internal
