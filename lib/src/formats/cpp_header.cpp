#include "formats/cpp_header.h"

#include <algorithm>
#include <array>

#include "util/containers.h"
#include "util/diagnostics.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_word_character(char c) { return is_alphanumeric(c) || c == '_'; }
bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// Splits C++ into words and single other characters, leaving out what cannot declare a name.
class Tokens {
 public:
  explicit Tokens(std::string_view text) : text_(text) {
    if (text.find('\0') != std::string_view::npos) {
      throw InputError("bad-format", "it holds NUL bytes, so it is not C++ text",
                       "Save the header as UTF-8.");
    }
  }

  /// Empty at the end of the text.
  std::string_view next() {
    while (at_ < text_.size()) {
      const std::string_view token = step();
      if (token.empty()) continue;
      if (after_hash_ && token == "define") in_definition_ = true;
      after_hash_ = token == "#";
      if (!in_definition_) return token;
    }
    return {};
  }

 private:
  /// Moves past one piece of text, and returns it if it is a token.
  std::string_view step() {
    const char c = text_[at_];
    if (is_word_character(c)) return word();
    if (is_line_end(c)) in_definition_ = false;

    if (c == '/' && peek(1) == '*') {
      skip_block_comment();
    } else if (c == '/' && peek(1) == '/') {
      while (at_ < text_.size() && !is_line_end(text_[at_])) advance_over_splice();
    } else if (c == '"' || c == '\'') {
      skip_literal(c);
    } else if (c == '\\' || static_cast<unsigned char>(c) <= ' ') {
      advance_over_splice();
    } else {
      return text_.substr(at_++, 1);
    }
    return {};
  }

  std::string_view word() {
    constexpr std::array<std::string_view, 5> kRawPrefixes = {"R", "LR", "uR", "UR", "u8R"};
    const std::size_t start = at_;
    const bool is_number = is_digit(text_[start]);  // may hold separators: 1'000
    while (is_word_character(peek(0)) || (is_number && peek(0) == '\'')) ++at_;
    const std::string_view token = text_.substr(start, at_ - start);
    if (peek(0) == '"' && contains(kRawPrefixes, token)) skip_raw_string();
    return token;
  }

  void skip_block_comment() {
    // Doc comments have a star on every line and few slashes, so look for the slash.
    std::size_t slash = text_.find('/', at_ + 3);
    while (slash != std::string_view::npos && text_[slash - 1] != '*') {
      slash = text_.find('/', slash + 1);
    }
    if (slash == std::string_view::npos) throw unclosed("comment");
    at_ = slash + 1;
  }

  /// Stops at the end of the line, so a stray apostrophe hides no more than that.
  void skip_literal(char quote) {
    ++at_;
    while (at_ < text_.size() && text_[at_] != quote && !is_line_end(text_[at_])) {
      if (text_[at_] == '\\' && !is_line_end(peek(1))) {
        at_ += 2;
      } else {
        advance_over_splice();
      }
    }
    if (peek(0) == quote) ++at_;
  }

  void skip_raw_string() {
    constexpr std::size_t kMaxDelimiter = 16;
    const std::size_t length = text_.substr(at_ + 1, kMaxDelimiter + 1).find('(');
    if (length == std::string_view::npos) return;
    const std::string closer = ")" + std::string(text_.substr(at_ + 1, length)) + "\"";
    const std::size_t end = text_.find(closer, at_);
    if (end == std::string_view::npos) throw unclosed("raw string");
    at_ = end + closer.size();
  }

  /// Moves one character on, or past a backslash and the line end that it joins.
  void advance_over_splice() {
    if (peek(0) == '\\' && is_line_end(peek(1)))
      at_ += peek(1) == '\r' && peek(2) == '\n' ? 2U : 1U;
    ++at_;
  }

  [[nodiscard]] char peek(std::size_t ahead) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  [[nodiscard]] InputError unclosed(const std::string& what) const {
    const std::string_view before = text_.substr(0, at_);
    const auto line = std::count(before.begin(), before.end(), '\n') + 1;
    return {"bad-format", "the " + what + " at line " + std::to_string(line) + " never ends"};
  }

  std::string_view text_;
  std::size_t at_ = 0;
  bool after_hash_ = false;
  bool in_definition_ = false;
};

}  // namespace

Declarations read_prototype_header(std::string_view text) {
  Declarations found;
  Tokens tokens(text);
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token != "REG_OP" || tokens.next() != "(") continue;
    const std::string_view name = tokens.next();
    if (!name.empty() && is_word_character(name.front()) && tokens.next() == ")") {
      found.push_back({std::string(name), std::nullopt});
    }
  }
  return found;
}

Declarations read_aclnn_header(std::string_view text) {
  constexpr std::string_view kPrefix = "aclnn";
  constexpr std::string_view kSuffix = "GetWorkspaceSize";
  Declarations found;
  Tokens tokens(text);
  std::string_view previous;
  for (std::string_view token = tokens.next(); !token.empty(); token = tokens.next()) {
    if (token == "(" && previous.size() > kPrefix.size() + kSuffix.size() &&
        starts_with(previous, kPrefix) && ends_with(previous, kSuffix)) {
      previous.remove_prefix(kPrefix.size());
      previous.remove_suffix(kSuffix.size());
      found.push_back({std::string(previous), std::nullopt});
    }
    previous = token;
  }
  return found;
}

}  // namespace optype_collector::internal
