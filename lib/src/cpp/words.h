#pragma once

// Quick looks at C++ text that need no tokenizer. They spare most files the cost of one.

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

/// Whether an `#include` of this names a *list*: a file in quotes that is no header, such as
/// `ops.def`. A list is meant to be included again and again, with other macros each time.
bool is_list_name(std::string_view quoted);

/// Where the last directive starts that includes a list, or defines a macro with a text, in
/// comments too; `npos` if none does.
std::size_t last_macro_or_list_in(std::string_view text);

/// Whether the text has this whole word, in comments too.
bool has_word(std::string_view text, std::string_view word);

/// The text before a piece of it, without the spaces and line ends at its end.
std::string_view text_before(std::string_view text, std::string_view piece);

/// The last few lines before a piece of the text, without the spaces and comments at their end.
std::string_view code_before(std::string_view text, std::string_view piece);

/// What is called with this word as its first argument; empty if nothing is.
std::string_view callee_before(std::string_view text, std::string_view word);

/// Whether it is an identifier with no small letter.
inline bool is_in_capitals(std::string_view token) {
  return is_identifier(token) && !any(token, is_lower);
}

/// Whether it looks like a macro: in capitals, and too long for a template's parameter.
inline bool is_macro_name(std::string_view token) {
  constexpr std::size_t kLongestTemplateParameter = 3;
  return token.size() > kLongestTemplateParameter && is_in_capitals(token);
}

}  // namespace optype_collector::internal
