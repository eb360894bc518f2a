#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "conflicts/inventory.h"
#include "model/diagnostics.h"
#include "model/package.h"
#include "optype_collector/report.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// The names that two or more inventories declare, sorted.
std::vector<std::string_view> shared_names(const std::vector<Inventory>& inventories);

/// Nothing unless rivals declare it. A provider's `package_index` is its place in `inventories`.
std::optional<Conflict> find_conflict(const std::vector<Inventory>& inventories,
                                      std::string_view name);

/// The conflicts over all shared names.
std::vector<Conflict> find_conflicts(const std::vector<Inventory>& inventories);
std::vector<Conflict> find_conflicts(const std::vector<const Package*>& packages, const View& view);

/// A warning for each operator that a source defines in two folders, for the inventory's SoC.
Diagnostics find_defined_twice(const Inventory& inventory);

/// A warning for each package that loads before the winner, but has the operator for other SoCs.
Diagnostics find_other_soc_shadows(const std::string& optype, const Resolution& resolution);

enum class SimilarNames { all, with_a_candidate };

/// A warning for each two OpTypes of different packages that differ only in case or underscores.
Diagnostics find_similar_names(const std::vector<Inventory>& inventories, SimilarNames which);

}  // namespace optype_collector::internal
