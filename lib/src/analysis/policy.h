#pragma once

#include <string>
#include <vector>

#include "analysis/allow_list.h"
#include "analysis/findings.h"

namespace optype_collector::internal {

struct Policy {
  bool strict = false;
  std::vector<AllowSource> sources = {};  ///< one that is updated comes first
  FailOn fail_on = FailOn::any;
};

struct Judgement {
  Report report;
  std::vector<AllowEntry> entries;  ///< what `--write-allow` writes, if a file is updated
  std::string snapshot;             ///< what `--snapshot` would write
};

/// The one pass that applies the allow file, `--base`, `--fail-on` and `--strict`. The exit code
/// and every renderer use its report as it is.
Judgement apply_policy(Findings findings, const Policy& policy, const WorkspaceState& workspace);

}  // namespace optype_collector::internal
