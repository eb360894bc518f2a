#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cann/install.h"
#include "optype_collector/options.h"

namespace optype_collector::internal {

/// One entry of ASCEND_CUSTOM_OPP_PATH.
struct PathEntry {
  std::string path;
  bool is_package = false;
  std::vector<std::string> packages_below;
};

/// What tells CANN to load a package.
struct LoadSettings {
  std::vector<PathEntry> path_entries;
  std::string vendors_folder;  ///< the one that CANN reads; empty with a snapshot
  VendorPriority priority;
  std::vector<std::string> missing_vendors;  ///< listed in `priority`, but without a folder
  std::optional<Diagnostic> unread_config;   ///< why `priority` is unknown
};

struct Installed {
  std::vector<Package> packages;  ///< in the documented order, each folder once
  LoadSettings settings;
};

/// Lists the packages and sets their activation. Nothing if there are more than the limit.
std::optional<Installed> discover_installed(const Install& install, const Environment& environment,
                                            Extent extent, Diagnostics& diagnostics);

std::string config_path(const LoadSettings& settings);

}  // namespace optype_collector::internal
