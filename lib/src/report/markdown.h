#pragma once

#include <ostream>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// A page that fits a comment on GitHub: the verdict, the pairs, and the worst entries.
void write_markdown_report(std::ostream& stream, const Report& report);

}  // namespace optype_collector::internal
