#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/package.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// A conflict that fails nothing in this run. An allow entry for it is still in use.
struct UncountedConflict {
  std::string folder;
  Conflict conflict;
  std::optional<Diagnostic> warning;  ///< to report unless an entry accepts the conflict
};

struct UncountedOverwrite {
  std::string folder;
  Overwrite overwrite;
};

/// What a command found, before the allow file and `--strict` are applied.
struct Findings {
  Report report;
  std::vector<UncountedConflict> uncounted_conflicts = {};
  std::vector<UncountedOverwrite> uncounted_overwrites = {};
  /// The candidates' names that a later CANN takes. An allow entry for one is in use too.
  std::vector<std::string> taken_later = {};
  Socs scanned = {};
  /// Whether the command looks for every conflict, so that losses and stale entries can fail it.
  bool is_gate = false;
  bool has_gap_outside_scope = false;
  std::string snapshot = {};  ///< the text of the snapshot, if that is what was asked for
};

}  // namespace optype_collector::internal
