#pragma once

#include <vector>

#include "model/workspace_state.h"
#include "optype_collector/options.h"
#include "policy/allow_list.h"
#include "policy/findings.h"

namespace optype_collector::internal {

/// The flags and files by which findings are judged.
struct Policy {
  bool strict = false;
  std::vector<AllowSource> sources = {};  ///< one that is updated comes first
  FailOn fail_on = FailOn::any;
  bool reads_project_file = false;  ///< so that advice to edit that file would help
};

/// The one pass that applies the allow file, `--base`, `--fail-on` and `--strict`. The exit code
/// and every renderer use its report as it is.
Findings apply_policy(Findings findings, const Policy& policy, const WorkspaceState& workspace);

}  // namespace optype_collector::internal
