#pragma once

#include <optional>
#include <string>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The reason to allow a conflict of `soc`, if the base had it too and it has no new difference.
/// `earlier` is the base's report for the same SoCs. The conflict must not be folded.
std::optional<std::string> accept_if_in_base(const Conflict& conflict, const SocReport& soc,
                                             const Report& earlier, const WorkspaceState& today);

/// A warning for each thing that could not be read in the base alone. It can only make more
/// conflicts new.
Diagnostics base_warnings(const Report& earlier, const Diagnostics& todays);

}  // namespace optype_collector::internal
