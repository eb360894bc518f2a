#pragma once

#include <ostream>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// The sections of Huawei's tool for each SoC, and then ours. It writes each SoC's part as it goes,
/// since the whole can be very large.
void write_text_report(std::ostream& stream, const Report& report);

}  // namespace optype_collector::internal
