#pragma once

#include <string>
#include <vector>

#include "cann/install.h"
#include "formats/snapshot_file.h"

namespace optype_collector::internal {

/// The built-in declarations for these SoC folders, which must have been read. What several SoCs
/// share is stored once.
Snapshot take_snapshot(const Install& install, const std::vector<std::string>& folders);

}  // namespace optype_collector::internal
