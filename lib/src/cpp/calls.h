#pragma once

// What a walk through a function's statements must know of branches and calls.

#include <cstddef>
#include <string_view>
#include <vector>

#include "cpp/expression.h"
#include "cpp/outline.h"

namespace optype_collector::internal {

/// How many tokens the `if (…)`, `else` or `case …:` at the start of the statement has; 0 if it
/// starts with no such thing.
std::size_t branch_length(Expression statement);

/// Whether the class has a function of this name, perhaps with its body in another file.
bool declares_function(const CppScope& scope, std::string_view name);

/// The functions of `scope` that `call`, a name and its parentheses, may mean. Types are not
/// resolved, so that is every overload. The result is empty if none takes so many arguments, or if
/// the call may mean one whose body is in another file.
std::vector<const CppFunction*> callees_of(const CppOutline& outline, const CppScope& scope,
                                           Expression call);

}  // namespace optype_collector::internal
