#pragma once

#include "compare/comparison.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

// The parts of the one comparison, which is `compare_layers`. Each adds to `result`.

/// Inputs and outputs, and then their dtypes if those two agree.
void compare_operands(const Signature& left, const Signature& right, Comparison& result);

/// The types, defaults and relative order of the attributes that both sides name.
void compare_shared_attributes(const Signature& left, const Signature& right, Comparison& result);

/// The attributes that only one side names, and then those that both do.
void compare_attributes(const Signature& left, const Signature& right, Comparison& result);

/// The parameter types of two aclnn APIs. Null stands for a list that is unknown.
void compare_parameters(const Parameters* left, const Parameters* right, Comparison& result);

}  // namespace optype_collector::internal
