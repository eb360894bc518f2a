#pragma once

#include <string>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// Why a package is loaded where it is, or why it is not, as a phrase.
std::string describe(const Activation& activation);

}  // namespace optype_collector::internal
