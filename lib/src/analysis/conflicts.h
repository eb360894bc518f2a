#pragma once

#include <vector>

#include "analysis/inventory.h"

namespace optype_collector::internal {

/// The names that two or more inventories declare, sorted and resolved. A provider's
/// `package_index` is its place in `inventories`.
std::vector<Conflict> find_conflicts(const std::vector<Inventory>& inventories);

/// The conflicts that there are without any candidate.
std::vector<Conflict> find_installed_conflicts(std::vector<Inventory> inventories);

/// A warning for each package that loads before the winner, but has the operator for other SoCs.
Diagnostics find_other_soc_shadows(const std::string& optype, const Resolution& resolution);

}  // namespace optype_collector::internal
