#pragma once

#include <vector>

#include "model/difference.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// What either side does not know is no difference, and makes its aspect unread.
struct Comparison {
  std::vector<Aspect> compared;
  std::vector<Aspect> unread;
  Differences differences;  ///< whose sides name no package yet
};

}  // namespace optype_collector::internal
