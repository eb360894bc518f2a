#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "util/containers.h"

namespace optype_collector::internal {

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

inline bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

// Unlike <cctype>, these ignore the locale of the program that links us.
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
inline bool is_upper(char c) { return c >= 'A' && c <= 'Z'; }
inline bool is_alphanumeric(char c) { return is_digit(c) || is_lower(c) || is_upper(c); }

inline bool is_word_character(char c) { return is_alphanumeric(c) || c == '_'; }

inline char lower_case(char c) { return is_upper(c) ? static_cast<char>(c - 'A' + 'a') : c; }

/// One step of FNV-1a. Unlike `std::hash`, it is the same in every build.
constexpr std::uint64_t kHashStart = 0xcbf29ce484222325U;
inline std::uint64_t hashed(std::uint64_t hash, char c) {
  return (hash ^ static_cast<unsigned char>(c)) * 0x100000001b3U;
}

inline bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) &&
         !any(text, [](char c) { return !is_word_character(c); });
}

/// As `text.find(word, from)` for a word of two bytes or more, and several times as fast on
/// megabytes of text.
std::size_t find_text(std::string_view text, std::string_view word, std::size_t from = 0);

/// Removes the first line from `text` and returns it, without its LF, CRLF or CR.
std::string_view take_line(std::string_view& text);

/// Removes the text up to the first separator, and the separator, and returns the former.
std::string_view take_until(std::string_view& text, char separator);

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// The same for a message: a long list ends in "and 12 more".
std::string join_some(const std::vector<std::string>& items, std::size_t most = 8);

/// "1 operator" or "2 operators".
std::string counted(std::size_t count, std::string_view noun);

/// Quoted only where a shell needs it, since fixes are pasted into one.
std::string shell_word(const std::string& text);

/// Letters, digits, `_` and what `plain` holds stand for themselves, and any other byte is `%XX`.
std::string percent_encoded(std::string_view text, std::string_view plain = {});
/// A `%` without two digits stays as it is.
std::string percent_decoded(std::string_view text);

/// Valid UTF-8 on one line: control characters and stray bytes become `\n`, `\x1b` or `\u202e`.
std::string printable(std::string_view text);

/// The longest start of valid UTF-8 that has at most this many bytes, and cuts no character in two.
std::string_view whole_characters(std::string_view text, std::size_t most_bytes);

/// The number of characters in valid UTF-8.
std::size_t character_count(std::string_view text);

}  // namespace optype_collector::internal
