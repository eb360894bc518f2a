#pragma once

#include <string>

#include "optype_collector/report.h"
#include "report/text_writer.h"

namespace optype_collector::internal {

/// The entries as a compiler would print them, then the pairs, the notes and the verdict.
std::string brief_report(const Report& report, Colour colour);

}  // namespace optype_collector::internal
