#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cpp/expression.h"

namespace optype_collector::internal {

/// The value of a constant, by its name with the last qualifier, if any; empty if that is not
/// known.
using ConstantLookup = std::function<Expression(std::string_view name)>;

/// Reads literals through parentheses, casts and constants. It computes nothing, so the result is
/// nothing for any other expression.
class CppValues {
 public:
  explicit CppValues(ConstantLookup constants = {}) : constants_(std::move(constants)) {}

  /// A value of this type of attribute, as `default_spelling` spells it.
  [[nodiscard]] std::optional<std::string> spelled(std::string_view type, Expression value) const;

  /// A list of `DT_…` names, as `dtypes_named` spells it.
  [[nodiscard]] std::optional<std::vector<std::string>> dtypes(Expression list) const;

  /// The enumerator that it stands for, such as `OPTIONAL`; empty if it is no name.
  [[nodiscard]] std::string_view enumerator(Expression value) const { return bare(value).name(); }

 private:
  /// The value without the parentheses, casts and constants around it; empty if it is unknown.
  [[nodiscard]] Expression bare(Expression value) const;
  /// What a type of attribute looks like in C++.
  struct Shape {
    std::size_t lists = 0;  ///< how deep in braces its items stand
    bool is_text = false;   ///< its items are strings
  };
  /// The value as plain text. Its length is subtracted from `room`, and it is unknown if longer.
  [[nodiscard]] std::optional<std::string> literal(Expression value, Shape shape,
                                                   std::size_t& room) const;

  ConstantLookup constants_;
  /// The last list that `dtypes` spelled, since neighbouring inputs mostly have the same one.
  mutable std::vector<std::string_view> last_names_;
  mutable std::optional<std::vector<std::string>> last_dtypes_;
};

}  // namespace optype_collector::internal
