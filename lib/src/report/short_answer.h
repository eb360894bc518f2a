#pragma once

#include <string>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// The brief format of `--which` and `--doctor`.
std::string short_answer(const Report& report, bool in_colour);

}  // namespace optype_collector::internal
