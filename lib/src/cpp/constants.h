#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cpp/expression.h"
#include "cpp/outline.h"

namespace optype_collector::internal {

/// False if the type would cut off the literal's fraction or its sign.
bool keeps_value(Expression type, Expression value);

/// `owner::name`.
std::string qualified_name(std::string_view owner, std::string_view name);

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
  /// `macros` are the names that a macro may replace.
  CppConstants(const CppOutline& outline, const std::set<std::string_view>& macros);

  /// `name` is a token in `function`, or in none if that is null. Or it is `Owner::name`, with the
  /// class or the namespace that declares it. Empty if it has no known value.
  [[nodiscard]] Expression find(const CppFunction* function, std::string_view name) const;

 private:
  /// A name, and the function or the class that it is local to, or else where it is declared.
  /// Null for a qualified name.
  using Key = std::pair<std::string_view, const void*>;

  void add(Key key, Expression value);
  Key key_for(std::string_view name, const CppFunction* function, const CppScope* own_class);
  void add_scope(const CppOutline& outline, std::string_view class_name, const CppScope& scope);
  void forget_what_may_change(Expression tokens);

  const CppOutline& outline_;
  const std::set<std::string_view>& macros_;
  std::map<Key, Expression> values_;
  std::multimap<std::string_view, const char*> globals_;  ///< where each is declared
  /// The declarations in classes, by where they end, with where they start.
  std::map<const char*, std::pair<const char*, const CppScope*>> members_;
  std::map<const CppFunction*, const CppScope*> classes_;  ///< of each member function
  std::deque<std::string> qualified_names_;
  std::vector<Key> variables_;               ///< those of `values_` that are not `const`
  std::vector<const char*> declared_names_;  ///< where their declarations name them
};

}  // namespace optype_collector::internal
