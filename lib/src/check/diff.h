#pragma once

#include <vector>

#include "check/inventory.h"

namespace optype_collector::internal {

/// Of `conflicts`, found with another built-in package, those in which some custom package clashes
/// with that one and not with `today`.
std::vector<Conflict> only_new_conflicts(std::vector<Conflict> conflicts, const Inventory& today);

/// A warning for each kind that one side lacks altogether, since that swamps the difference.
Diagnostics compare_kinds(const Inventory& today, const Inventory& other);

}  // namespace optype_collector::internal
