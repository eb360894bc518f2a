#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include "formats/cpp_outline.h"

namespace optype_collector::internal {

/// `const int name = value`, `Type name{value}`, `Type name(value)` or `Type name`.
struct CppVariable {
  Expression type;
  std::string_view name;
  Expression value;
};

/// Nothing if the statement declares no variable.
std::optional<CppVariable> variable_in(Expression statement);

/// The names in a file that have one value. One that is defined twice, is under an `#if`, or may be
/// changed later has none.
class CppConstants {
 public:
  explicit CppConstants(const CppOutline& outline);

  /// As seen from inside `function`, which may be null. Empty if it has no known value.
  [[nodiscard]] Expression find(const CppFunction* function, std::string_view name) const;

 private:
  void add(const CppFunction* function, std::string_view name, Expression value);
  void add_scope(const CppOutline& outline, const CppScope& scope);
  void add_macro(const Macro& macro, bool is_certain);
  void forget_what_may_change(Expression tokens);

  using Key = std::pair<std::string_view, const CppFunction*>;
  std::map<Key, Expression> values_;
  std::vector<Key> variables_;               ///< those of `values_` that are not `const`
  std::vector<const char*> declared_names_;  ///< where their declarations name them
  std::deque<std::vector<std::string_view>> macro_bodies_;
};

}  // namespace optype_collector::internal
