#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "model/diagnostics.h"

namespace optype_collector::internal {

/// A line that starts with `#`.
struct Directive {
  std::string_view word;  ///< such as `define` or `ifndef`
  std::string_view name;  ///< of the macro, or of the header with its quotes
  std::string_view rest;  ///< all that follows
};

/// Splits C++ into words, literals and punctuation. It leaves out what cannot declare a name:
/// comments, directives, and the lines under `#if 0`. It reads both sides of any other `#if`.
/// Every member throws InputError.
class CppTokens {
 public:
  /// If `passed` is given, the directives are added to it. A `#define`, `#undef` or `#include`
  /// under
  /// `#if 0` is left out.
  explicit CppTokens(std::string_view text, std::vector<Directive>* passed = nullptr);

  /// For a part of a text that was checked as a whole. It skips the search for NUL bytes, and so
  /// costs nothing however long the part is.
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

  /// Where a piece of the text starts in it.
  [[nodiscard]] std::uint32_t offset_of(std::string_view piece) const {
    return static_cast<std::uint32_t>(piece.data() - text_.data());
  }

  /// How many `#if`s are open.
  [[nodiscard]] std::size_t open_conditions() const { return open_conditions_; }
  /// How many directives lie behind. If it grows between two tokens, one stands between them.
  [[nodiscard]] std::size_t directives_passed() const { return directives_passed_; }

  /// The tokens of a directive's `rest`. `##` is two tokens.
  static std::vector<std::string_view> of_directive(std::string_view rest);

 private:
  std::string_view step();
  std::string_view next_in_directive();
  void read_directive();
  void read_condition(std::string_view directive);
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
  std::array<std::string_view, 8> recent_;  ///< a ring of the last tokens, for `previous`
  std::size_t count_ = 0;                   ///< of all tokens so far
  std::size_t open_conditions_ = 0;
  std::size_t directives_passed_ = 0;
  std::size_t dead_condition_ = 0;  ///< the `#if 0` that we are under, by depth; 0 if none
  std::size_t dead_offset_ = 0;
  std::size_t counted_offset_ = 0;  ///< `line_of` counts on from here
  std::uint32_t counted_line_ = 1;
};

}  // namespace optype_collector::internal
