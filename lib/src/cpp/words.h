#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// A backslash and a line end can split a word. This moves each such pair behind its word, so that
/// all else keeps its line and offset. The result is `text`, or lies in `copy`.
std::string_view join_split_words(std::string_view text, std::string& copy);

/// The whole words of the text that have `_OP`, `OP_A`, `OpDef`, `aclnn` or `GetWorkspaceSize` in
/// them, in order, and in comments too. Each form that declares a name has such a word, so this one
/// pass is all that most files cost.
std::vector<std::string_view> find_words_of_interest(std::string_view text);

/// Remembers, in a few bytes, which words with `_OP` or `OP_A` a file cannot have.
class WordSketch {
 public:
  void add(std::string_view word) { bits_ |= bit_of(word); }
  /// True for any other kind of word.
  [[nodiscard]] bool may_have(std::string_view word) const {
    return (bits_ & bit_of(word)) == bit_of(word);
  }

 private:
  static std::uint64_t bit_of(std::string_view word);

  std::uint64_t bits_ = 0;
};

/// Whether the text has this whole word, in comments too.
bool has_word(std::string_view text, std::string_view word);

/// The text before a piece of it, without the spaces and line ends at its end.
std::string_view text_before(std::string_view text, std::string_view piece);

/// The last few lines of that, also without the comments at their end.
std::string_view code_before(std::string_view text, std::string_view piece);

/// What is called with this word as its first argument; empty if nothing is.
std::string_view callee_before(std::string_view text, std::string_view word);

}  // namespace optype_collector::internal
