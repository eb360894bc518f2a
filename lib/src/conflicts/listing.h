#pragma once

// What packages hold: as a list, as losses, and as a snapshot.

#include <vector>

#include "conflicts/inventory.h"
#include "formats/snapshot_file.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// Whether the package has a SoC folder or a declaration in this view, and so has a row in reports.
bool has_something(const Package& package, const View& view);

/// The package's OpTypes and sources in this view. `gaps` are its own, and set each source's
/// status.
PackageReport list_package(const Package& package, const View& view, const std::vector<Gap>& gaps);

/// What installing the candidates would wipe on one SoC.
std::vector<Overwrite> find_overwrites(const WorkspaceState& workspace, const View& view);

/// A warning for each replaced package that also has SoCs which were not scanned.
Diagnostics unchecked_overwrites(const WorkspaceState& workspace, const Socs& scanned);

/// The built-in declarations for these SoC folders. What several SoCs share is stored once.
Snapshot take_snapshot(const Install& install, const Socs& folders);

}  // namespace optype_collector::internal
