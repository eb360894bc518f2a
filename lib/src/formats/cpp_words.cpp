#include "formats/cpp_words.h"

#include <array>
#include <cstdint>
#include <cstring>

#include "model/diagnostics.h"
#include "model/input_limits.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using ByteBlock = char __attribute__((vector_size(16)));

/// The top bit of each byte says whether `OP`, `ln` or `tW` starts there. Each of the pieces has
/// one of these pairs, and little else does.
std::array<std::uint64_t, 2> pairs_at(const char* bytes) {
  ByteBlock first;
  ByteBlock second;
  std::memcpy(&first, bytes, sizeof first);
  std::memcpy(&second, bytes + 1, sizeof second);
  const auto pairs = ((first == 'O') & (second == 'P')) | ((first == 'l') & (second == 'n')) |
                     ((first == 't') & (second == 'W'));
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), &pairs, sizeof halves);
  return halves;
}

bool has_piece_around(std::string_view text, std::size_t at) {
  const auto has = [&](std::size_t back, std::string_view piece) {
    return at >= back && starts_with(text.substr(at - back), piece);
  };
  if (text[at] == 'O') return has(1, "_OP") || has(0, "OP_A");
  return text[at] == 'l' ? has(2, "aclnn") : text[at] == 't' && has(2, "GetWorkspaceSize");
}

std::string_view word_around(std::string_view text, std::size_t at) {
  std::size_t start = at;
  while (start > 0 && is_word_character(text[start - 1])) --start;
  while (at < text.size() && is_word_character(text[at])) ++at;
  return text.substr(start, at - start);
}

}  // namespace

std::vector<std::string_view> find_words_of_interest(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size();) {
    for (; at + sizeof(ByteBlock) < text.size(); at += sizeof(ByteBlock)) {
      const auto [low, high] = pairs_at(text.data() + at);
      if ((low | high) == 0) continue;
#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
      at += static_cast<std::size_t>(low != 0 ? __builtin_ctzll(low) : 64 + __builtin_ctzll(high)) /
            8;
#endif
      break;
    }
    if (!has_piece_around(text, at)) {
      ++at;
      continue;
    }
    const std::string_view word = words.emplace_back(word_around(text, at));
    at = static_cast<std::size_t>(word.data() - text.data()) + word.size();
    if (words.size() > 4 * kMaxDeclarations) throw count_limit("declarations", kMaxDeclarations);
  }
  return words;
}

bool has_word(std::string_view text, std::string_view word) {
  for (std::size_t at = 0; at < text.size();) {
    at = word.size() > 1 ? find_text(text, word, at) : text.find(word, at);
    if (at == std::string_view::npos) break;
    const std::string_view found = word_around(text, at);
    if (found == word) return true;
    at = std::max(at + 1, static_cast<std::size_t>(found.data() - text.data()) + found.size());
  }
  return false;
}

std::string_view text_before(std::string_view text, std::string_view piece) {
  text = text.substr(0, static_cast<std::size_t>(piece.data() - text.data()));
  return text.substr(0, text.find_last_not_of(" \t\r\n\\") + 1);
}

}  // namespace optype_collector::internal
