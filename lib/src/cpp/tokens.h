#pragma once

// C++ as words, as tokens, and as runs of tokens.

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/diagnostics.h"
#include "util/text.h"

namespace optype_collector::internal {

/// The length of the backslash and line end that the text starts with; 0 if it does not. Compilers
/// allow spaces between the two.
std::size_t leading_splice(std::string_view text);

/// A backslash and a line end can split a word. This moves each such pair behind its word, so that
/// all else keeps its line and offset. The result is `text`, or lies in `copy`.
std::string_view join_split_words(std::string_view text, std::string& copy);

/// The whole word that has the byte at `at`.
std::string_view word_around(std::string_view text, std::size_t at);

/// Whether an `#include` of this is in quotes, and not of a header. Such a *list*, as `ops.def` is,
/// is there to be included again and again.
bool is_list_name(std::string_view quoted);

/// Where the last directive starts that includes a list, or defines a macro with a text, in
/// comments too; `npos` if none does.
std::size_t last_macro_or_list_in(std::string_view text);

/// Whether the text has this whole word, in comments too.
bool has_word(std::string_view text, std::string_view word);

/// The text before a piece of it, without the spaces and line ends at its end.
std::string_view text_before(std::string_view text, std::string_view piece);

/// The last few lines of that, also without the comments at their end.
std::string_view code_before(std::string_view text, std::string_view piece);

/// What is called with this word as its first argument; empty if nothing is.
std::string_view callee_before(std::string_view text, std::string_view word);

/// A line that starts with `#`.
struct Directive {
  std::string_view word;  ///< such as `define` or `ifndef`
  std::string_view name;  ///< of the macro, or of the header with its quotes
  std::string_view rest;  ///< all that follows
};

/// Splits C++ into words, literals and punctuation. It leaves out what cannot declare a name:
/// comments, directives, and the lines under `#if 0`. Both sides of any other `#if` are kept.
/// Every member throws InputError.
class CppTokens {
 public:
  /// If `passed` is given, the directives are added to it. Of dead code it gets only the `#if`s.
  explicit CppTokens(std::string_view text, std::vector<Directive>* passed = nullptr);

  /// For a part of a text that was checked as a whole. It costs nothing however long the part is.
  static CppTokens of_part(std::string_view part);

  /// Empty at the end of the text. `->` and `::` are one token each, and a literal has its quotes.
  std::string_view next();

  /// A copy to look ahead with. It adds no directives, since this one will pass them too.
  [[nodiscard]] CppTokens ahead() const {
    CppTokens copy = *this;
    copy.passed_ = nullptr;
    return copy;
  }

  /// The token `steps` before the last one that `next` returned, for up to 7 steps.
  [[nodiscard]] std::string_view previous(std::size_t steps) const {
    return recent_[(count_ - steps) % recent_.size()];
  }

  /// Moves on to `offset` without making tokens, which is much faster. Returns whether code starts
  /// there, as against a comment or the like.
  bool skip_to(std::size_t offset);

  /// If we are under an `#if 0`, makes sure that it ends. One that does not may hide live code.
  void check_dead_code_ends();

  /// The line of a piece of the text. It is quick if the pieces come in order.
  std::uint32_t line_of(std::string_view piece);

  [[nodiscard]] std::uint32_t offset_of(std::string_view piece) const {
    return static_cast<std::uint32_t>(piece.data() - text_.data());
  }

  /// How many `#if`s are open.
  [[nodiscard]] std::size_t open_conditions() const { return open_conditions_; }
  [[nodiscard]] std::size_t directives_passed() const { return directives_passed_; }

  /// The tokens of a directive's `rest`. `##` is two tokens.
  static std::vector<std::string_view> of_directive(std::string_view rest);

 private:
  std::string_view step();
  std::string_view next_in_directive();
  void read_directive();
  void read_condition(bool is_new);
  void skip_block_comment();
  void skip_line_comment();
  std::string_view literal();
  [[nodiscard]] std::string_view word_before() const;
  bool skip_raw_string();
  void advance_over_splice();
  [[nodiscard]] char peek(std::size_t ahead) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  InputError unclosed(const char* what, std::size_t offset);

  std::string_view text_;
  std::vector<Directive>* passed_;
  std::size_t at_ = 0;
  std::array<std::string_view, 8> recent_;
  std::size_t count_ = 0;
  std::size_t open_conditions_ = 0;
  std::size_t directives_passed_ = 0;
  std::size_t dead_condition_ = 0;  ///< the `#if 0` that we are under, by depth; 0 if none
  std::size_t dead_offset_ = 0;
  std::size_t counted_offset_ = 0;
  std::uint32_t counted_line_ = 1;
};

/// A run of tokens that are stored elsewhere.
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

/// Reads on from a `(` to its `)`, and returns what is between. Nothing if it never closes, is too
/// long, or has a directive in it. Throws InputError.
std::optional<std::vector<std::string_view>> read_parenthesized(CppTokens& tokens);

bool is_string_literal(std::string_view token);

inline bool is_in_capitals(std::string_view token) {
  return is_identifier(token) && !any(token, is_lower);
}

/// Whether it is in capitals, and too long for the name of a template's parameter.
inline bool is_macro_name(std::string_view token) {
  return token.size() > 3 && is_in_capitals(token);
}

}  // namespace optype_collector::internal
