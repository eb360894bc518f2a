#pragma once

#include <string_view>

#include "model/declarations.h"

namespace optype_collector::internal {

/// A prototype for each class that has `@register_op_impl(op_type="Name")`, and for each plain call
/// of it. On a function, that is some project's own decorator. Throws InputError, also if a name is
/// no plain string.
Declarations read_python_operators(std::string_view text);

}  // namespace optype_collector::internal
