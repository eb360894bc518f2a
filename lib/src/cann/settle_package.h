#pragma once

#include "model/package.h"

namespace optype_collector::internal {

/// Completes a custom package once its files are read. Its library's exported symbols replace its
/// aclnn headers, and if it has no operator list, its APIs also count as prototypes.
void settle_package(Package& package);

}  // namespace optype_collector::internal
