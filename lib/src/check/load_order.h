#pragma once

#include <string>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// Why a package is loaded where it is, or why it is not, as a phrase.
std::string describe(const Activation& activation);

/// Whether the kind has a kernel, as against only a prototype or an API.
inline bool is_implementation(Kind kind) { return kind != Kind::prototype && kind != Kind::aclnn; }

}  // namespace optype_collector::internal
