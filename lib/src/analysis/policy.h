#pragma once

#include <string>
#include <vector>

#include "analysis/findings.h"
#include "formats/allow_file.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

struct Policy {
  bool strict = false;
  std::string allow_path = {};
  std::vector<AllowEntry> entries = {};
  bool wants_baseline = false;
};

struct Judgement {
  Report report;
  std::vector<AllowEntry> baseline;  ///< what `--write-allow` writes, if it was wanted
  std::string snapshot;              ///< what `--snapshot` would write
};

/// The one pass that applies the allow file and `--strict`. The exit code and every renderer use
/// its report as it is.
Judgement apply_policy(Findings findings, Policy policy, const WorkspaceState& workspace);

}  // namespace optype_collector::internal
