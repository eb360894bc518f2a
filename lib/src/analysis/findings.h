#pragma once

#include <string>
#include <vector>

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

}  // namespace optype_collector::internal
