#pragma once

#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/wording.h"

namespace optype_collector::internal {

/// What two packages, or two PATHs, have in common. Nothing in it is escaped.
struct PairSummary {
  std::string heading;
  std::vector<EntryLine> names = {};  ///< a line for each grade that has some
};

/// Empty unless a conflict fails, and the run has two conflicts or two PATHs at least.
std::vector<PairSummary> pair_summaries(const Report& report);

}  // namespace optype_collector::internal
