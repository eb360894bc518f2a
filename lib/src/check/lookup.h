#pragma once

#include <string>
#include <vector>

#include "cann/site.h"
#include "check/inventory.h"

namespace optype_collector::internal {

/// Every provider of `name`, of any kind. A provider's index is its place in `inventories`.
Lookup look_up(const std::string& name, const std::vector<Inventory>& inventories);

/// Adds the other SoCs that have the name, and names spelled like it. All of `site` must be read.
void add_hints(Lookup& lookup, const Site& site, const SocView& view);

}  // namespace optype_collector::internal
