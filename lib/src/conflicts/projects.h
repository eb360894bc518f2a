#pragma once

#include <vector>

#include "model/package.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The custom packages as they would be with the candidates installed.
struct Projects {
  std::vector<Package>
      packages;  ///< in the order given; each knows which others are of its project
  std::vector<Replaced> replaced;  ///< the installed ones that a candidate would wipe
  Diagnostics diagnostics;
};

/// Acts on what `relate` says of each pair: merges builds, drops copies and what is replaced, and
/// tells of each tie that was assumed.
Projects sort_into_projects(std::vector<Package> packages, const Project& project);

}  // namespace optype_collector::internal
