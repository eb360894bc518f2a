#pragma once

#include <optional>
#include <string>

#include "model/install.h"

namespace optype_collector::internal {

/// Opens a release of the catalog, such as `@9.1`, `@8.1.RC1` or `@latest`. It adds a note if that
/// is not exactly the CANN that was asked for, and an error on failure.
std::optional<Install> open_release(const std::string& typed, Diagnostics& diagnostics);

}  // namespace optype_collector::internal
