#pragma once

#include <vector>

#include "cann/site.h"
#include "check/inventory.h"

namespace optype_collector::internal {

/// Every package in load order, followed by those that are not loaded.
std::vector<PackageInfo> load_order(const Site& site);

/// The hazards in `config.ini` and ASCEND_CUSTOM_OPP_PATH.
Diagnostics find_settings_hazards(const Site& site);

/// The hazards inside one custom package, on the inventory's SoC.
Diagnostics find_package_hazards(const Inventory& inventory, const SocView& view,
                                 const Install& install);

}  // namespace optype_collector::internal
