#pragma once

#include <string>
#include <vector>

#include "cann/package.h"

namespace optype_collector::internal {

struct Candidate {
  Package package;
  bool can_replace = true;  ///< a prototype file installs nothing
};

/// Reads each `--package` whole, in the order given. What cannot be read whole is an error.
std::vector<Candidate> load_candidates(const std::vector<std::string>& paths, Extent extent,
                                       Scope scope, Diagnostics& diagnostics);

}  // namespace optype_collector::internal
