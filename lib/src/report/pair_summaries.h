#pragma once

#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/entry.h"

namespace optype_collector::internal {

/// What two packages have in common. Nothing in it is escaped.
struct PairSummary {
  std::string heading;
  std::vector<EntryLine> names = {};  ///< a line for each grade that has some
};

/// Summaries of the pairs that conflict, and then of those that pass. With fewer than two PATHs
/// there are none unless at least two names fail, since the entry of a single name says it all. A
/// line of failing names shows at most `most_names` of them.
std::vector<PairSummary> pair_summaries(const Report& report, std::size_t most_names);

}  // namespace optype_collector::internal
