#include "cpp/words.h"

#include "model/diagnostics.h"
#include "util/byte_block.h"
#include "util/text.h"

namespace optype_collector::internal {

std::size_t leading_splice(std::string_view text) {
  if (!starts_with(text, "\\")) return 0;
  const std::size_t end = std::min(text.find_first_not_of(" \t", 1), text.size());
  if (starts_with(text.substr(end), "\r\n")) return end + 2;
  return end < text.size() && (text[end] == '\n' || text[end] == '\r') ? end + 1 : 0;
}

std::string_view join_split_words(std::string_view text, std::string& copy) {
  copy.clear();
  for (std::size_t at = 0; (at = text.find('\\', at + 1)) != std::string_view::npos;) {
    // In GBK, the second byte of a character can look like a backslash.
    if (!is_word_character(text[at - 1]) || static_cast<unsigned char>(text[at - 1]) > 0x7F)
      continue;
    // `rest` is what follows of the word, and `splices` are the backslashes and line ends in it.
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

std::string_view word_around(std::string_view text, std::size_t at) {
  std::size_t start = at;
  while (start > 0 && is_word_character(text[start - 1])) --start;
  while (at < text.size() && is_word_character(text[at])) ++at;
  return text.substr(start, at - start);
}

bool is_list_name(std::string_view quoted) {
  const std::size_t dot = quoted.rfind('.');
  // Any suffix that starts with `h` is a header's. A dot before a `/`, as in `../ops`, is no
  // suffix.
  return starts_with(quoted, "\"") && dot < quoted.size() && quoted.substr(dot + 1, 1) != "h" &&
         !contains(quoted.substr(dot), '/');
}

std::size_t last_macro_or_list_in(std::string_view text) {
  constexpr std::size_t kLongestLine = 512;
  std::size_t last = std::string_view::npos;
  for (std::size_t at = 0; (at = text.find('#', at)) != std::string_view::npos; ++at) {
    std::string_view line = text.substr(at + 1, kLongestLine);
    line = line.substr(0, find_any<'\n', '\r'>(line, 0));
    const std::string_view word = word_around(trim(line), 0);
    if (word != "define" && word != "include") continue;
    line = trim(trim(line).substr(word.size()));
    // A `#define` with nothing but a name, such as an include guard's, has no text.
    if (word == "define" ? !is_identifier(line) : is_list_name(line.substr(0, line.find('"', 1))))
      last = at;
  }
  return last;
}

bool has_word(std::string_view text, std::string_view word) {
  for (std::size_t at = 0; at < text.size();) {
    // A match may be part of a longer word, such as `ADD` in `OP_ADD`, which is then skipped whole.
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
    // A `//` comment can only precede the piece if a line end lies between the two.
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
