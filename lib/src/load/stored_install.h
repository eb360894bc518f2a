#pragma once

#include <optional>
#include <string>

#include "formats/snapshot_file.h"
#include "model/diagnostics.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

// Installs of which only a record is at hand: a snapshot, or a release of the catalog.

/// Opens a release of the catalog, such as `@9.1`, `@8.1.RC1` or `@latest`. It adds a note if that
/// is not exactly the CANN that was asked for, and an error on failure.
std::optional<Install> open_release(const std::string& typed, Diagnostics& diagnostics);

/// The install that a snapshot describes. `path` is what reports call it.
Install install_of(Snapshot snapshot, const std::string& path, InstallForm form);

}  // namespace optype_collector::internal
