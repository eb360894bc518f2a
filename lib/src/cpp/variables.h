#pragma once

// Recognises the declaration of a variable in a run of tokens.

#include <optional>
#include <string>
#include <string_view>

#include "cpp/expression.h"

namespace optype_collector::internal {

/// Whether a literal is unchanged by a conversion to the type. It is not if that cuts off its
/// fraction or its sign.
bool fits_type(Expression type, Expression value);

/// Spells `owner::name`.
std::string qualified_name(std::string_view owner, std::string_view name);

/// `const int name = value`, `Type name{value}`, `Type name(value)` or `Type name`.
struct CppVariable {
  Expression type;
  std::string_view name;
  Expression value;
};

/// Takes a declaration apart. Returns nothing if the statement declares no variable.
std::optional<CppVariable> variable_in(Expression statement);

}  // namespace optype_collector::internal
