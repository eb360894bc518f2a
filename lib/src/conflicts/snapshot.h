#pragma once

#include "formats/snapshot_file.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The built-in declarations for these SoC folders. What several SoCs share is stored once.
Snapshot take_snapshot(const Install& install, const Socs& folders);

}  // namespace optype_collector::internal
