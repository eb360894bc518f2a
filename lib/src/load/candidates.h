#pragma once

#include <string>
#include <vector>

#include "cann/layout.h"
#include "model/package.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

struct Candidates {
  std::vector<Package> packages;      ///< in the order given, each read whole
  std::vector<std::string> archives;  ///< those on disk that were opened
  Diagnostics diagnostics;
};

/// Searches each of `inputs.packages`, and adds the proposed names and the supplied packages.
Candidates load_candidates(const Inputs& inputs, Extent extent);

}  // namespace optype_collector::internal
