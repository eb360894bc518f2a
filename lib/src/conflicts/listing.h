#pragma once

#include <vector>

#include "conflicts/inventory.h"

namespace optype_collector::internal {

/// Whether the package has a SoC folder or a declaration in this view, and so has a row in reports.
bool has_something(const Package& package, const View& view);

/// The package's OpTypes and sources in this view. `gaps` are its own, and set each source's
/// status.
PackageReport list_package(const Package& package, const View& view, const std::vector<Gap>& gaps);

}  // namespace optype_collector::internal
