#pragma once

#include <optional>
#include <string>

#include "cann/layout.h"
#include "model/diagnostics.h"
#include "model/workspace_state.h"
#include "optype_collector/options.h"

namespace optype_collector::internal {

/// Opens an install, a snapshot or a catalog release that the user named. An install's files are
/// listed, and read when first needed. On failure it adds an error.
std::optional<Install> open_install(const std::string& path, Extent extent,
                                    Diagnostics& diagnostics);

/// Opens the install that the environment names. On failure it adds the documented errors.
std::optional<Install> open_home(const Environment& environment, Extent extent,
                                 Diagnostics& diagnostics);

}  // namespace optype_collector::internal
