#pragma once

#include <string_view>

#include "formats/declaration.h"

namespace optype_collector::internal {

// Comments, literals and macro definitions declare nothing. Conditions are not evaluated, so both
// branches of an `#if` count. Both functions throw InputError.

/// Each Name of `REG_OP(Name)`.
Declarations read_prototype_header(std::string_view text);

/// Each Name of `aclnnNameGetWorkspaceSize(`.
Declarations read_aclnn_header(std::string_view text);

}  // namespace optype_collector::internal
