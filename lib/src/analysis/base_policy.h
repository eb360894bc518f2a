#pragma once

// What --base excuses, so that a change hears only of what it brought.

#include <optional>
#include <string>

#include "model/workspace_state.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// The reason to allow a conflict of `soc`, if the base had it too and it has no new difference.
/// `earlier` is the base's report for the same SoCs. The conflict must not be folded.
std::optional<std::string> accept_if_in_base(const Conflict& conflict, const SocReport& soc,
                                             const Report& earlier, const WorkspaceState& today);

/// For a conflict that the base allowed: a warning if a change to it could not have been seen.
std::optional<Diagnostic> unseen_by_base(const Conflict& conflict);

/// A warning for each thing that could not be read in the base alone. It can only make more
/// conflicts new.
Diagnostics base_warnings(const Report& earlier, const Diagnostics& todays);

/// Removes each warning about a name that the base has too.
void remove_warnings_of_base(Diagnostics& todays, const Diagnostics& earlier);

}  // namespace optype_collector::internal
