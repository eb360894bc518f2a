#pragma once

#include <string>
#include <vector>

#include "sources/budget.h"
#include "sources/excludes.h"

namespace optype_collector::internal {

/// The submodules that a `.gitmodules` above this folder on disk has below it, relative to it.
/// Throws InputError.
std::vector<std::string> submodules_from_above(const std::string& folder);

/// A gap for each of these submodules below `folder` that is missing or empty, unless a checkout
/// leaves it out anyway. Throws OverBudget.
Diagnostics find_missing_submodules(const Member& folder, const std::vector<std::string>& paths,
                                    Excludes& excludes, Budget& budget);

}  // namespace optype_collector::internal
