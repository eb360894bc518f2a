#pragma once

#include <string>
#include <vector>

#include "cann/soc_selection.h"
#include "check/allow_list.h"
#include "check/inventory.h"

namespace optype_collector::internal {

/// What the SoCs of one run share.
struct RunContext {
  const Options& options;
  Scope scope;
  Site& site;
  Install* diff_against;  ///< null unless the mode is diff
  AllowList& allow;
  std::vector<std::string> folders;  ///< all that the run scans
  Diagnostics& diagnostics;
};

/// Answers the run's question for one supported SoC whose files have been read.
SocReport check_soc(const SocTarget& target, RunContext& run);

}  // namespace optype_collector::internal
