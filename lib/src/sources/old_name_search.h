#pragma once

#include "model/package.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

/// `--renamed`: searches the text files under each PATH for the old names. `candidates` are what
/// those PATHs gave, since a build is not searched.
Diagnostics search_for_old_names(const Inputs& inputs, const std::vector<Package>& candidates);

}  // namespace optype_collector::internal
