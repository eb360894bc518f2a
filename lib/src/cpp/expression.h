#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string_view>
#include <vector>

#include "cpp/tokens.h"

namespace optype_collector::internal {

/// A view of a run of tokens that are stored elsewhere. No index is out of range, so `tokens[at -
/// 1]` is safe even if `at` is 0.
class Expression {
 public:
  Expression() = default;
  Expression(const std::string_view* first, std::size_t size) : first_(first), size_(size) {}
  explicit Expression(const std::vector<std::string_view>& tokens)
      : first_(tokens.data()), size_(tokens.size()) {}

  [[nodiscard]] const std::string_view* begin() const { return first_; }
  [[nodiscard]] const std::string_view* end() const { return first_ + size_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }

  /// Empty outside the run, so a pattern needs no test of the length.
  std::string_view operator[](std::size_t at) const {
    return at < size_ ? first_[at] : std::string_view();
  }
  [[nodiscard]] std::string_view back() const { return (*this)[size_ - 1]; }

  [[nodiscard]] Expression from(std::size_t at) const { return between(at, size_); }
  /// From `first` up to but not including `last`, as far as there are tokens.
  [[nodiscard]] Expression between(std::size_t first, std::size_t last) const {
    last = std::min(last, size_);
    return first < last ? Expression(first_ + first, last - first) : Expression();
  }

  /// Where the token first stands; `size()` if nowhere.
  [[nodiscard]] std::size_t find(std::string_view token) const {
    return static_cast<std::size_t>(std::find(begin(), end(), token) - begin());
  }

  /// Where the bracket that opens at `at` closes; `size()` if it does not, or nests too deeply.
  [[nodiscard]] std::size_t closer_of(std::size_t at) const;
  /// What stands in the brackets that open at `at`.
  [[nodiscard]] Expression inside(std::size_t at) const { return between(at + 1, closer_of(at)); }

  /// The pieces between commas that are in no brackets. A last comma adds none.
  [[nodiscard]] std::vector<Expression> items() const;

  /// Where the chain that starts at `at` ends, as in `(*a).b(1)->c` or `a::b()`.
  [[nodiscard]] std::size_t end_of_chain(std::size_t at) const;

  /// `X` for `X` or `a::b::X`; empty for anything else.
  [[nodiscard]] std::string_view name() const;

 private:
  const std::string_view* first_ = nullptr;
  std::size_t size_ = 0;
};

/// The last token read must be a `(`. This reads on to its `)`, and returns what is between.
/// Nothing if it never closes, is too long, or has a directive in it. Throws InputError.
std::optional<std::vector<std::string_view>> read_parenthesized(CppTokens& tokens);

/// Whether the token stands in double quotes.
bool is_string_literal(std::string_view token);

}  // namespace optype_collector::internal
