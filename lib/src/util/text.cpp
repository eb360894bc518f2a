#include "util/text.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "util/byte_block.h"

namespace optype_collector::internal {
namespace {

bool is_continuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

struct Character {
  std::uint32_t code = 0;
  std::size_t length = 0;  ///< 0 if the bytes are not UTF-8
};

/// Decodes the UTF-8 character that starts the text, which must not be empty.
Character first_character(std::string_view text) {
  const auto lead = static_cast<unsigned char>(text.front());
  if (lead < 0x80U) return {lead, 1};
  std::size_t length = 0;
  // The number of 1 bits that start the first byte is the character's length in bytes. Only 2 to 4
  // are valid: one marks a continuation byte, and counting stops at five.
  while (length < 5 && (lead & (0x80U >> length)) != 0) ++length;
  if (length < 2 || length > 4 || length > text.size()) return {};

  std::uint32_t code = lead & (0x7FU >> length);
  for (const char byte : text.substr(1, length - 1)) {
    if (!is_continuation(byte)) return {};
    code = (code << 6U) | (static_cast<unsigned char>(byte) & 0x3FU);
  }
  // The smallest codes that need two, three and four bytes. UTF-8 forbids a longer form than
  // needed.
  constexpr std::array<std::uint32_t, 3> kSmallest = {0x80, 0x800, 0x10000};
  const bool is_surrogate = code >= 0xD800 && code <= 0xDFFF;
  if (code < kSmallest[length - 2] || code > 0x10FFFF || is_surrogate) return {};
  return {code, length};
}

/// C1 controls, line separators, direction overrides, and the two characters that XML forbids.
bool is_unsafe_beyond_ascii(std::uint32_t code) {
  return (code >= 0x80 && code <= 0x9F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0xFFFE || code == 0xFFFF;
}

}  // namespace

std::size_t find_text(std::string_view text, std::string_view word, std::size_t from) {
  // Tests 32 places at once for the word's first and last byte, and looks closer only at a match.
  constexpr std::size_t kStep = 2 * sizeof(ByteBlock);
  const auto matches = [&](std::size_t at) {
    return (block_at(text.data() + at) == static_cast<signed char>(word.front())) &
           (block_at(text.data() + at + word.size() - 1) == static_cast<signed char>(word.back()));
  };
  for (; from + kStep + word.size() <= text.size(); from += kStep) {
    if (!has_mark(matches(from) | matches(from + sizeof(ByteBlock)))) continue;
    // A word that starts at the last of the 32 places reaches beyond them, so the slice is longer.
    const std::size_t found = text.substr(from, kStep + word.size() - 1).find(word);
    if (found != std::string_view::npos) return from + found;
  }
  return text.find(word, from);
}

std::string_view take_until(std::string_view& text, char separator) {
  const std::string_view piece = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(piece.size() + 1, text.size()));
  return piece;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, find_any<'\n', '\r'>(text, 0));
  text.remove_prefix(line.size());
  if (!text.empty()) text.remove_prefix(starts_with(text, "\r\n") ? 2 : 1);
  return line;
}

std::string lower_case(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = lower_case(c);
  return result;
}

std::string_view trim(std::string_view text) {
  const auto is_space = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
  while (!text.empty() && is_space(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_space(text.back())) text.remove_suffix(1);
  return text;
}

std::string_view without_bom(std::string_view text) {
  return starts_with(text, "\xEF\xBB\xBF") ? text.substr(3) : text;
}

std::vector<std::string_view> split(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  for (;;) {
    const std::size_t end = text.find(separator);
    pieces.push_back(text.substr(0, end));
    if (end == std::string_view::npos) return pieces;
    text.remove_prefix(end + 1);
  }
}

std::string join(const std::vector<std::string>& items, std::string_view separator) {
  std::string result;
  for (const std::string& item : items) {
    if (&item != &items.front()) result += separator;
    result += item;
  }
  return result;
}

std::string join_some(const std::vector<std::string>& items, std::size_t most) {
  if (items.size() <= most) return join(items);
  const std::vector<std::string> first(items.begin(),
                                       items.begin() + static_cast<std::ptrdiff_t>(most));
  return fmt::format("{} and {} more", join(first), items.size() - most);
}

std::string counted(std::size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string shell_word(const std::string& text) {
  const auto is_plain = [](char c) {
    return is_alphanumeric(c) || std::string_view("/._-+:,=@").find(c) != std::string_view::npos;
  };
  if (std::all_of(text.begin(), text.end(), is_plain)) return text;
  std::string quoted = "'";
  for (const char c : text) quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
  return quoted + "'";
}

std::string percent_encoded(std::string_view text, std::string_view plain) {
  std::string encoded;
  for (const char c : text) {
    if (is_word_character(c) || plain.find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
  }
  return encoded;
}

std::string percent_decoded(std::string_view text) {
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

std::string printable(std::string_view text) {
  // Most text is plain ASCII. A byte from 0x80 up meets one of the two tests, whether or not `char`
  // is signed.
  if (!any(text, [](char c) { return c < ' ' || c > '~'; })) {
    return std::string(text);
  }
  std::string result;
  while (!text.empty()) {
    const auto [code, length] = first_character(text);
    if (code == '\n') {
      result += "\\n";
    } else if (length == 0 || code < 0x20 || code == 0x7F) {
      result += fmt::format("\\x{:02x}", static_cast<unsigned char>(text.front()));
    } else if (is_unsafe_beyond_ascii(code)) {
      result += fmt::format("\\u{:04x}", code);
    } else {
      result += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string_view whole_characters(std::string_view text, std::size_t most_bytes) {
  std::size_t end = std::min(text.size(), most_bytes);
  while (end < text.size() && is_continuation(text[end])) --end;
  return text.substr(0, end);
}

std::size_t character_count(std::string_view text) {
  return text.size() -
         static_cast<std::size_t>(std::count_if(text.begin(), text.end(), is_continuation));
}

}  // namespace optype_collector::internal
