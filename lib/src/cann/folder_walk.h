#pragma once

#include <string>
#include <vector>

#include "cann/package.h"

namespace optype_collector::internal {

/// Named and identified, but without entries.
Package custom_package_at(const std::string& folder);

// These list entries and leave the files unread. They enter only folders that the layout leads to.
void walk_custom_package(Package& package, Extent extent);
Package builtin_package_of(const std::string& home, Extent extent);

}  // namespace optype_collector::internal
