#pragma once

#include <vector>

#include "analysis/inventory.h"

namespace optype_collector::internal {

/// The names that two or more inventories declare, sorted and resolved. A provider's
/// `package_index` is its place in `inventories`.
std::vector<Conflict> find_conflicts(const std::vector<Inventory>& inventories);

/// A warning for each two OpTypes of different packages that differ only in case or underscores.
/// With `candidates_only`, one of the two must be a candidate's.
Diagnostics find_similar_names(const std::vector<Inventory>& inventories, bool candidates_only);

/// A warning for each package that loads before the winner, but has the operator for other SoCs.
Diagnostics find_other_soc_shadows(const std::string& optype, const Resolution& resolution);

/// An installed package that was built from a source candidate.
struct EarlierBuild {
  const Package* installed;
  const Package* source;
};

/// The installed packages more than half of whose OpTypes one source candidate declares.
std::vector<EarlierBuild> find_earlier_builds(const std::vector<Package>& custom);

Diagnostic describe(const EarlierBuild& build);

/// Takes the names that its source still has out of each earlier build, as a new build would.
void supersede(const std::vector<EarlierBuild>& builds, std::vector<Inventory>& inventories);

}  // namespace optype_collector::internal
