#pragma once

// What --base excuses, so that a change hears only of what it brought.

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "model/workspace_state.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// Allows the conflicts that the base had too.
class BaseJudge {
 public:
  /// `earlier` is the base's report for the same SoCs. Both must outlive this.
  BaseJudge(const Report& earlier, const WorkspaceState& today)
      : earlier_(earlier), today_(today) {}

  /// The reason to allow a conflict of `soc`, if the base had it too and it has no new difference.
  /// The conflict must have its providers, as original_of() gives it. Adds a warning if its source
  /// has changed in a way that may not have been seen.
  std::optional<std::string> accept(const Conflict& conflict, const SocReport& soc,
                                    Diagnostics& warnings);

 private:
  const Report& earlier_;
  const WorkspaceState& today_;
  /// Whether one of today's conflicts is no worse than one of the base. Most SoCs ask about the
  /// same pair, so the answer is kept.
  std::map<std::pair<const Conflict*, const Conflict*>, bool> verdicts_;
};

/// A warning for each thing that could not be read in the base alone. None is an error, since
/// it can only make more conflicts new.
Diagnostics base_warnings(const Report& earlier, const Diagnostics& todays);

/// Removes each warning about a name that the base has too.
void remove_warnings_of_base(Diagnostics& todays, const Diagnostics& earlier);

}  // namespace optype_collector::internal
