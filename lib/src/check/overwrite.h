#pragma once

#include <vector>

#include "cann/site.h"
#include "check/allow_list.h"
#include "check/inventory.h"

namespace optype_collector::internal {

/// What installing the candidates would wipe on one SoC. Adds a warning for each package that
/// loses an OpType that `allow` does not accept; it is a finding if `losses_fail`.
std::vector<Overwrite> find_overwrites(const Site& site, const SocView& view, bool losses_fail,
                                       AllowList& allow, Diagnostics& diagnostics);

/// A warning for each replaced package that also has SoCs which were not scanned.
Diagnostics unchecked_overwrites(const Site& site, const std::vector<std::string>& scanned);

}  // namespace optype_collector::internal
