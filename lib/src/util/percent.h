#pragma once

#include <fmt/format.h>

#include <charconv>
#include <string>
#include <string_view>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

/// Letters, digits, `_` and what `plain` holds stand for themselves.
inline std::string percent_encoded(std::string_view text, std::string_view plain = {}) {
  std::string encoded;
  for (const char c : text) {
    if (is_word_character(c) || contains(plain, c)) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

/// A `%` without two hex digits stands for itself.
inline std::string percent_decoded(std::string_view text) {
  std::string result;
  for (std::size_t at = 0; at < text.size(); ++at) {
    unsigned char byte = 0;
    const char* digits = text.data() + at + 1;
    const bool is_escape = text[at] == '%' && at + 2 < text.size() &&
                           std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    result += is_escape ? static_cast<char>(byte) : text[at];
    if (is_escape) at += 2;
  }
  return result;
}

}  // namespace optype_collector::internal
