#pragma once

#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// Whether, for the providers of two packages, some definition in one has no breaking difference
/// from some definition in the other. What is unknown is no difference.
bool can_agree(const std::vector<Provider>& providers);

}  // namespace optype_collector::internal
