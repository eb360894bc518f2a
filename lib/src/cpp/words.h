#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "util/containers.h"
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

inline bool is_in_capitals(std::string_view token) {
  return is_identifier(token) && !any(token, is_lower);
}

/// Whether it is in capitals, and too long for the name of a template's parameter.
inline bool is_macro_name(std::string_view token) {
  return token.size() > 3 && is_in_capitals(token);
}

}  // namespace optype_collector::internal
