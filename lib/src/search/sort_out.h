#pragma once

#include <set>
#include <string>
#include <vector>

#include "search/search.h"
#include "sources/member.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Decides which sightings of a walk of `path` count, adds those to `result`, and notes what was
/// left out. `result` must have its source already. `checkouts` are the trees that have source, and
/// `real_paths` are those of all the run's PATHs. It reads no file.
void sort_out(Sightings sightings, const std::set<TreeNumber>& checkouts, const std::string& path,
              const std::vector<std::string>& real_paths, SearchResult& result);

}  // namespace optype_collector::internal
