#pragma once

#include <vector>

#include "analysis/inventory.h"

namespace optype_collector::internal {

/// An installed package that was built from a source candidate.
struct EarlierBuild {
  const Package* installed;
  const Package* source;
};

/// The installed packages more than half of whose OpTypes one source candidate declares.
std::vector<EarlierBuild> find_earlier_builds(const std::vector<Package>& custom);

Diagnostic describe(const EarlierBuild& build);

/// The conflicts that there are without any candidate.
std::vector<Conflict> find_installed_conflicts(std::vector<Inventory> inventories);

/// As `find_conflicts`, except that a source does not conflict with its earlier builds.
std::vector<Conflict> find_conflicts_besides(const std::vector<EarlierBuild>& builds,
                                             std::vector<Inventory> inventories);

}  // namespace optype_collector::internal
