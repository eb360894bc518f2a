#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "cpp/expression.h"
#include "cpp/outline.h"

namespace optype_collector::internal {

/// How many tokens the `if (…)`, `else` or `case …:` at the start of the statement has.
std::size_t branch_length(Expression statement);

/// Whether the class has a function of this name, perhaps with its body in another file.
bool declares_function(const CppScope& scope, std::string_view name);

/// The functions that a name with its arguments may mean. None if it may mean one whose body is
/// elsewhere.
std::vector<const CppFunction*> callees_of(const CppOutline& outline, const CppScope& scope,
                                           Expression call);

}  // namespace optype_collector::internal
