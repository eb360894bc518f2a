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

/// With several PATHs, one for each pair of projects. With one, only if two names fail at least,
/// since the entry of a single name has said it all. A line has at most `most_names` names.
std::vector<PairSummary> pair_summaries(const Report& report, std::size_t most_names);

}  // namespace optype_collector::internal
