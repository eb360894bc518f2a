#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

inline bool starts_with(std::string_view text, std::string_view prefix) {
  return text.substr(0, prefix.size()) == prefix;
}

inline bool ends_with(std::string_view text, std::string_view suffix) {
  return text.size() >= suffix.size() && text.substr(text.size() - suffix.size()) == suffix;
}

// Unlike <cctype>, these ignore the locale of the program that links us.
inline bool is_digit(char c) { return c >= '0' && c <= '9'; }
inline bool is_alphanumeric(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
}

std::string lower_case(std::string_view text);
std::string_view trim(std::string_view text);
std::string_view without_bom(std::string_view text);

/// The pieces between separators, empty ones included.
std::vector<std::string_view> split(std::string_view text, char separator);
std::string join(const std::vector<std::string>& items, std::string_view separator = ", ");

/// Valid UTF-8 on one line: control characters and stray bytes become `\n`, `\x1b` or `\u202e`.
std::string printable(std::string_view text);

/// The number of characters in valid UTF-8.
std::size_t character_count(std::string_view text);

}  // namespace optype_collector::internal
