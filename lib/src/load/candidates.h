#pragma once

#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "model/package.h"
#include "model/workspace_state.h"
#include "optype_collector/workspace.h"
#include "search/search.h"

namespace optype_collector::internal {

struct Candidates {
  std::vector<Package> packages;        ///< in the order given, each read whole
  std::vector<std::string> files_read;  ///< on disk, besides those of the packages
  Diagnostics diagnostics;
};

/// Searches each of `inputs.packages`, and adds the proposed names and the supplied packages.
/// `install` is what they are checked against.
Candidates load_candidates(const Inputs& inputs, SearchOptions options, const Install& install);

/// The packages of the installers that lie directly in the folder, each with its installer's path.
/// One that cannot be read is a package with only a gap.
std::vector<Package> packages_of_installers_in(const std::string& folder);

}  // namespace optype_collector::internal
