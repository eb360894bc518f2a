#include "cpp/words.h"

#include <algorithm>

#include "model/diagnostics.h"
#include "model/input_limits.h"
#include "util/byte_block.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Marks where `OP`, `pD`, `ln` or `tW` starts. Each of the pieces has one of these pairs, and
/// little else does.
ByteBlock pairs_at(const char* bytes) {
  const ByteBlock first = block_at(bytes);
  const ByteBlock second = block_at(bytes + 1);
  return ((first == 'O') & (second == 'P')) | ((first == 'l') & (second == 'n')) |
         ((first == 't') & (second == 'W')) | ((first == 'p') & (second == 'D'));
}

/// The next place that may hold a pair.
std::size_t skip_to_pair(std::string_view text, std::size_t at) {
  constexpr std::size_t kBlock = sizeof(ByteBlock);
  for (; at + 2 * kBlock < text.size(); at += 2 * kBlock) {
    const ByteBlock low = pairs_at(text.data() + at);
    const ByteBlock high = pairs_at(text.data() + at + kBlock);
    if (!has_mark(low | high)) continue;
    return at + (has_mark(low) ? first_mark(low) : kBlock + first_mark(high));
  }
  return at;
}

bool has_piece_around(std::string_view text, std::size_t at) {
  const auto has = [&](std::size_t back, const auto& piece) {
    return at >= back && at - back + sizeof piece - 1 <= text.size() &&
           std::memcmp(text.data() + at - back, piece, sizeof piece - 1) == 0;
  };
  if (text[at] == 'O') return has(1, "_OP") || has(0, "OP_A");
  if (text[at] == 'p') return has(1, "OpDef");
  if (text[at] == 'l') return has(2, "aclnn");
  // Tiling code is full of methods by this name, and a call of one declares nothing.
  return text[at] == 't' && has(2, "GetWorkspaceSize") && !has(3, ".G") && !has(4, "->G");
}

std::string_view word_around(std::string_view text, std::size_t at) {
  std::size_t start = at;
  while (start > 0 && is_word_character(text[start - 1])) --start;
  while (at < text.size() && is_word_character(text[at])) ++at;
  return text.substr(start, at - start);
}

/// The length of the backslash and line end that the text starts with; 0 if it does not.
std::size_t leading_splice(std::string_view text) {
  if (!starts_with(text, "\\")) return 0;
  const std::size_t end = std::min(text.find_first_not_of(" \t", 1), text.size());
  if (starts_with(text.substr(end), "\r\n")) return end + 2;
  return end < text.size() && (text[end] == '\n' || text[end] == '\r') ? end + 1 : 0;
}

}  // namespace

std::string_view join_split_words(std::string_view text, std::string& copy) {
  copy.clear();
  for (std::size_t at = 0; (at = text.find('\\', at + 1)) != std::string_view::npos;) {
    // In GBK, the second byte of a character can look like a backslash.
    if (!is_word_character(text[at - 1]) || static_cast<unsigned char>(text[at - 1]) > 0x7F)
      continue;
    std::string rest;
    std::string splices;
    for (std::string_view ahead = text.substr(at); !ahead.empty();) {
      const std::size_t splice = leading_splice(ahead);
      if (splice == 0 && !is_word_character(ahead[0])) break;
      const std::string_view piece = ahead.substr(0, std::max<std::size_t>(splice, 1));
      (splice == 0 ? rest : splices) += piece;
      ahead.remove_prefix(piece.size());
    }
    const std::size_t length = rest.size() + splices.size();
    if (!rest.empty() && copy.empty()) copy = text;
    if (!rest.empty()) copy.replace(at, length, rest + splices);
    if (length > 0) at += length - 1;
  }
  return copy.empty() ? text : copy;
}

std::vector<std::string_view> find_words_of_interest(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size();) {
    at = skip_to_pair(text, at);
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

std::uint64_t WordSketch::bit_of(std::string_view word) {
  if (word.find("_OP") == std::string_view::npos && word.find("OP_A") == std::string_view::npos)
    return 0;
  return std::uint64_t{1} << (std::hash<std::string_view>()(word) % 64);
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

std::string_view code_before(std::string_view text, std::string_view piece) {
  constexpr std::size_t kNearby = 512;
  constexpr std::size_t kNowhere = std::string_view::npos;
  const auto end = static_cast<std::size_t>(piece.data() - text.data());
  text = text.substr(end - std::min(end, kNearby), std::min(end, kNearby));
  while (true) {
    const std::string_view code = text_before(text, text.substr(text.size()));
    std::size_t comment = ends_with(code, "*/") ? code.rfind("/*") : kNowhere;
    if (comment == kNowhere && text.find_first_of("\r\n", code.size()) != kNowhere)
      comment = code.find("//", code.find_last_of("\r\n") + 1);
    if (comment == kNowhere) return code;
    text = code.substr(0, comment);
  }
}

std::string_view callee_before(std::string_view text, std::string_view word) {
  std::string_view before = code_before(text, word);
  if (!ends_with(before, "(")) return {};
  before = code_before(text, before.substr(before.size() - 1));
  std::size_t start = before.size();
  while (start > 0 && is_word_character(before[start - 1])) --start;
  return before.substr(start);
}

}  // namespace optype_collector::internal
