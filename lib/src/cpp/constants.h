#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cpp/expression.h"
#include "cpp/outline.h"

namespace optype_collector::internal {

/// The names in a file that have one value. One that is defined twice, is under an `#if`, or may be
/// changed later has none.
class CppConstants {
 public:
  /// `macros` are the names that a macro may replace, and so have no known value. Both arguments
  /// must outlive this.
  CppConstants(const CppOutline& outline, const std::set<std::string_view>& macros);

  /// The value of a name; empty if it is not known. `name` is either a token of the outline, which
  /// stands in `function` or in none if that is null, or it is `Owner::name`, with the class or the
  /// namespace that declares it.
  [[nodiscard]] Expression find(const CppFunction* function, std::string_view name) const;

 private:
  /// A name and its owner. The owner is the function or the class that declares it. For a global it
  /// is the place of its declaration in the text, and for `Owner::name` it is null.
  using Key = std::pair<std::string_view, const void*>;

  /// A key that is added twice has no value.
  void add(Key key, Expression value);
  /// The key for a declaration of `name`. A global is also added to `globals_`.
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
