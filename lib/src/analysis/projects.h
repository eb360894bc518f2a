#pragma once

#include <vector>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The custom packages as they would be with the candidates installed.
struct Projects {
  std::vector<Package> packages;  ///< in the order given, each with those that are not its rivals
  std::vector<Replaced> replaced;
  Diagnostics diagnostics;
};

/// Acts on what `relate` says of each pair: merges builds, drops copies and what is replaced, and
/// says which installed packages were taken for earlier builds.
Projects sort_into_projects(std::vector<Package> packages, const ProjectNames& project);

}  // namespace optype_collector::internal
