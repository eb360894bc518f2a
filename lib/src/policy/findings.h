#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/allow_file.h"
#include "model/package.h"
#include "optype_collector/diagnostic.h"
#include "optype_collector/options.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// In a diff, a conflict that is not new, but would gain a difference.
struct ChangingConflict {
  std::string folder;
  Conflict conflict;
  Diagnostic warning;  ///< to report unless an entry accepts the conflict
};

/// What a command found. The policy then judges it.
struct Findings {
  Report report;
  std::vector<ChangingConflict> changing_conflicts = {};
  Scope searched = Scope::aicore;  ///< in which conflicts were looked for
  Socs scanned = {};
  /// Whether the command looks for every conflict, so that losses and stale entries can fail it.
  bool is_gate = false;
  std::optional<Report> base = {};  ///< of the earlier checkout, for the same SoCs
  std::string snapshot = {};        ///< the text of the snapshot, if that is what was asked for
  AllowChanges allow_changes = {};  ///< what `--write-allow` does; the policy sets it
};

}  // namespace optype_collector::internal
