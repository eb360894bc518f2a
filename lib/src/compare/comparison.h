#pragma once

#include <vector>

#include "model/difference.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// How two packages compare on one name. A part that either side does not know counts as no
/// difference, and its aspect is listed as unread.
struct Comparison {
  std::vector<Aspect> compared;
  std::vector<Aspect> unread;
  Differences differences;  ///< their sides do not name a package yet
};

}  // namespace optype_collector::internal
