#pragma once

#include <deque>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpp/outline.h"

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

  /// As seen from inside `function`, which may be null. `name` may be `Owner::name`, with the class
  /// or the namespace that declares it. Empty if it has no known value.
  [[nodiscard]] Expression find(const CppFunction* function, std::string_view name) const;

 private:
  /// A name, and the function or the class that it is local to; null for the whole file.
  using Key = std::pair<std::string_view, const void*>;

  void add(Key key, Expression value);
  void add_scope(const CppOutline& outline, std::string_view class_name, const CppScope& scope);
  void forget_what_may_change(Expression tokens);

  std::map<Key, Expression> values_;
  std::map<const CppFunction*, const CppScope*> classes_;  ///< of each member function
  std::deque<std::string> qualified_names_;
  std::vector<Key> variables_;               ///< those of `values_` that are not `const`
  std::vector<const char*> declared_names_;  ///< where their declarations name them
};

}  // namespace optype_collector::internal
