#pragma once

#include <set>
#include <string>
#include <vector>

#include "search/search.h"
#include "sources/member.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Adds what counts of a walk of `path` to `result`, whose `source` is set already, and says what
/// was left out. `checkouts` are the trees with source. It reads no file.
void sort_out(Sightings sightings, const std::set<TreeNumber>& checkouts, const std::string& path,
              const std::vector<std::string>& real_paths, SearchResult& result);

}  // namespace optype_collector::internal
