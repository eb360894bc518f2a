#pragma once

#include <string>
#include <vector>

#include "analysis/allow_list.h"
#include "model/package.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// A conflict outside the scope, which fails nothing in this run.
struct UncountedConflict {
  std::string folder;
  Conflict conflict;
  Diagnostic warning;  ///< to report unless an entry accepts the conflict
};

/// What a command found, before the allow file and `--strict` are applied.
struct Findings {
  Report report;
  std::vector<UncountedConflict> uncounted_conflicts = {};
  Socs scanned = {};
  /// Whether the command looks for every conflict, so that losses and stale entries can fail it.
  bool is_gate = false;
  std::optional<Report> base = {};  ///< of the earlier checkout, for the same SoCs
  std::string snapshot = {};        ///< the text of the snapshot, if that is what was asked for
};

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
