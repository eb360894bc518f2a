#pragma once

#include <string>

#include "optype_collector/report.h"
#include "report/text_writer.h"

namespace optype_collector::internal {

/// The brief format of `--which` and `--doctor`.
std::string short_answer(const Report& report, Colour colour);

}  // namespace optype_collector::internal
