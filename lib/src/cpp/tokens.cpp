#include "cpp/tokens.h"

#include <fmt/format.h>

#include "cpp/words.h"
#include "util/byte_block.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// How many LF, CRLF and bare CR the range has.
std::size_t count_line_ends(std::string_view text, std::size_t from, std::size_t end) {
  std::size_t count = 0;
  // The test is strict, since `next` reads one byte beyond the block.
  while (from + sizeof(ByteBlock) < end) {
    // Each byte of `counts` counts the line ends at one position of the blocks. They are added up
    // after `kMostInSum` blocks, before their sum can overflow a byte.
    ByteBlock counts = {};
    const std::size_t stop = std::min(end, from + kMostInSum * sizeof(ByteBlock) + 1);
    for (; from + sizeof(ByteBlock) < stop; from += sizeof(ByteBlock)) {
      const ByteBlock block = block_at(text.data() + from);
      const ByteBlock next = block_at(text.data() + from + 1);
      // A comparison gives -1 in each byte that matches, so subtracting it counts up.
      counts -= (block == '\n') | ((block == '\r') & (next != '\n'));
    }
    count += sum_of(counts);
  }
  for (; from < end; ++from) {
    if (text[from] == '\n' || (text[from] == '\r' && text.substr(from + 1, 1) != "\n")) ++count;
  }
  return count;
}

enum class ByteClass : std::uint8_t { other, space, word, single };

/// `single` is punctuation that is a token whatever follows it.
constexpr std::array<ByteClass, 256> kByteClasses = [] {
  std::array<ByteClass, 256> classes{};
  const auto set = [&](std::string_view bytes, ByteClass each) {
    for (const char c : bytes) classes[static_cast<unsigned char>(c)] = each;
  };
  set(" \t\r\n", ByteClass::space);
  set("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_", ByteClass::word);
  set("(){}[].,;*&=<>", ByteClass::single);
  return classes;
}();

ByteClass class_of(char c) { return kByteClasses[static_cast<unsigned char>(c)]; }

}  // namespace

CppTokens::CppTokens(std::string_view text, std::vector<Directive>* passed)
    : text_(text), passed_(passed) {
  if (text.find('\0') != std::string_view::npos) {
    throw InputError(code::kBadFormat, "it holds NUL bytes, so it is not C++ text",
                     "Save the file as UTF-8.");
  }
  at_ = text.size() - without_bom(text).size();
}

CppTokens CppTokens::of_part(std::string_view part) {
  CppTokens tokens("");
  tokens.text_ = part;
  return tokens;
}

std::string_view CppTokens::next() {
  while (at_ < text_.size()) {
    // Nearly all text is spaces, words and `single` punctuation, which need none of `step`'s care.
    const char* const end = text_.data() + text_.size();
    const char* start = text_.data() + at_;
    while (start + 1 != end && class_of(*start) == ByteClass::space) ++start;
    const ByteClass first = class_of(*start);
    const char* stop = start + 1;
    while (first == ByteClass::word && stop != end && class_of(*stop) == ByteClass::word) ++stop;
    std::string_view token;
    if (first == ByteClass::word || first == ByteClass::single) {
      at_ = static_cast<std::size_t>(stop - text_.data());
      token = {start, static_cast<std::size_t>(stop - start)};
    } else {
      at_ = static_cast<std::size_t>(start - text_.data());
      if (*start == '#') read_directive();
      if (*start != '#') token = step();
    }
    if (!token.empty() && dead_condition_ == 0) return recent_[++count_ % recent_.size()] = token;
  }
  if (dead_condition_ != 0) throw unclosed("#if 0", dead_offset_);
  return {};
}

bool CppTokens::skip_to(std::size_t offset) {
  while (at_ < offset) {
    // Only these can open a comment, a literal or a directive.
    at_ = find_any<'/', '"', '\'', '#'>(text_.substr(0, offset), at_);
    if (at_ == offset) break;
    if (text_[at_] == '#') {
      read_directive();
    } else {
      step();
    }
  }
  return at_ == offset && dead_condition_ == 0;
}

void CppTokens::check_dead_code_ends() {
  // `next` reads on to the first live token, and throws if the text ends before one.
  if (dead_condition_ != 0) next();
}

std::uint32_t CppTokens::line_of(std::string_view piece) {
  const auto offset = static_cast<std::size_t>(piece.data() - text_.data());
  if (offset < counted_offset_) {
    counted_offset_ = 0;
    counted_line_ = 1;
  }
  counted_line_ += static_cast<std::uint32_t>(count_line_ends(text_, counted_offset_, offset));
  counted_offset_ = offset;
  return counted_line_;
}

std::vector<std::string_view> CppTokens::of_directive(std::string_view rest) {
  constexpr std::size_t kMostTokens = 1'000'000;
  std::vector<std::string_view> body;
  CppTokens tokens = of_part(rest);
  while (tokens.at_ < tokens.text_.size()) {
    if (body.size() == kMostTokens) throw count_limit("tokens in a macro", kMostTokens);
    if (const std::string_view token = tokens.step(); !token.empty()) body.push_back(token);
  }
  return body;
}

/// Moves past one piece of text, and returns it if it is a token.
std::string_view CppTokens::step() {
  const std::size_t start = at_;
  const char c = text_[at_];
  if (is_word_character(c)) {
    while (at_ < text_.size() && is_word_character(text_[at_])) ++at_;
  } else if (c == '"' || c == '\'') {
    return literal();
  } else if (c == '/' && peek(1) == '*') {
    skip_block_comment();
    return {};
  } else if (c == '/' && peek(1) == '/') {
    skip_line_comment();
    return {};
  } else if (c == '\\' || static_cast<unsigned char>(c) <= ' ') {
    advance_over_splice();
    while (peek(0) == ' ') ++at_;
    return {};
  } else {
    at_ += (c == '-' && peek(1) == '>') || (c == ':' && peek(1) == ':') ? 2U : 1U;
  }
  return text_.substr(start, at_ - start);
}

/// Empty at the end of the directive.
std::string_view CppTokens::next_in_directive() {
  while (at_ < text_.size() && !is_line_end(text_[at_])) {
    if (const std::string_view token = step(); !token.empty()) return token;
  }
  return {};
}

void CppTokens::read_directive() {
  ++at_;
  ++directives_passed_;
  const std::string_view directive = next_in_directive();
  const bool has_name = directive == "define" || directive == "undef" || directive == "include";
  const std::string_view name = has_name ? next_in_directive() : std::string_view();
  const std::size_t rest = at_;
  if (directive == "if" || directive == "elif") {
    read_condition(directive);
  } else if (directive == "ifdef" || directive == "ifndef") {
    ++open_conditions_;
  } else if (directive == "else" || directive == "endif" || starts_with(directive, "elif")) {
    if (dead_condition_ == open_conditions_) dead_condition_ = 0;
    if (directive == "endif" && open_conditions_ > 0) --open_conditions_;
  }
  while (!next_in_directive().empty()) {
  }
  // A dead `#define`, `#undef` or `#include` has no effect. The other directives are passed even in
  // dead code, so that each `#endif` has its `#if`.
  if (passed_ != nullptr && (!has_name || dead_condition_ == 0))
    passed_->push_back({directive, name, text_.substr(rest, at_ - rest)});
}

/// Reads the condition of an `#if` or `#elif`. Only a plain `0` is understood, and starts dead
/// code.
void CppTokens::read_condition(std::string_view directive) {
  const std::size_t start = at_;
  // An `#elif` stays at the depth of its `#if`, and so ends the dead code of an `#if 0` there.
  if (directive == "if") ++open_conditions_;
  if (dead_condition_ == open_conditions_) dead_condition_ = 0;
  std::size_t zeros = 0;
  for (std::string_view token; !(token = next_in_directive()).empty();) {
    if (token == "0") {
      ++zeros;
    } else if (token != "(" && token != ")") {
      return;
    }
  }
  if (zeros == 1 && dead_condition_ == 0) {
    dead_condition_ = open_conditions_;
    dead_offset_ = start;
  }
}

void CppTokens::skip_block_comment() {
  // Doc comments have a star on every line and few slashes, so look for the slash.
  // The earliest that can close the comment is the fourth byte, as in `/**/`.
  std::size_t slash = text_.find('/', at_ + 3);
  while (slash != std::string_view::npos && text_[slash - 1] != '*') {
    slash = text_.find('/', slash + 1);
  }
  if (slash == std::string_view::npos) throw unclosed("comment", at_);
  at_ = slash + 1;
}

void CppTokens::skip_line_comment() {
  while ((at_ = find_any<'\n', '\r', '\\'>(text_, at_)) < text_.size() && text_[at_] == '\\') {
    // The second byte of a GBK character can be a backslash, and must not join the next line on.
    if (static_cast<unsigned char>(text_[at_ - 1]) >= 0x80U) {
      ++at_;
    } else {
      advance_over_splice();
    }
  }
}

/// Moves past a string or a character, and returns it. It stops at the end of the line, so a stray
/// apostrophe hides no more than that. A raw string or a digit separator gives no token.
std::string_view CppTokens::literal() {
  const std::size_t start = at_;
  const char quote = text_[at_];
  if (const std::string_view word = word_before(); !word.empty()) {
    constexpr std::array<std::string_view, 5> kRawPrefixes = {"R", "LR", "uR", "UR", "u8R"};
    const bool separates_digits = quote == '\'' && is_digit(word.front());
    if (separates_digits) {
      ++at_;
      return {};
    }
    if (quote == '"' && contains(kRawPrefixes, word)) {
      const bool was_skipped = skip_raw_string();
      if (was_skipped) return {};
    }
  }
  ++at_;
  while ((at_ = find_any<'"', '\'', '\\', '\n', '\r'>(text_, at_)) < text_.size() &&
         text_[at_] != quote && !is_line_end(text_[at_])) {
    // A backslash takes the next character with it, or the whole line end that it joins.
    const std::size_t escape = std::max<std::size_t>(leading_splice(text_.substr(at_)), 2);
    at_ = std::min(at_ + (text_[at_] == '\\' ? escape : 1), text_.size());
  }
  if (peek(0) == quote) ++at_;
  return text_.substr(start, at_ - start);
}

/// The word or number that ends where we are, such as the `1'000` of `1'000'000`.
std::string_view CppTokens::word_before() const {
  constexpr std::size_t kLongestNumber = 96;
  if (at_ == 0 || !is_word_character(text_[at_ - 1])) return {};
  std::size_t start = at_;
  while (start > 0 && at_ - start < kLongestNumber &&
         (is_word_character(text_[start - 1]) || text_[start - 1] == '\'')) {
    --start;
  }
  return text_.substr(start, at_ - start);
}

/// Returns false, and stays where it is, if no raw string opens here.
bool CppTokens::skip_raw_string() {
  // C++ allows no longer delimiter, which is the `x` of `R"x(text)x"`.
  constexpr std::size_t kMaxDelimiter = 16;
  const std::size_t length = text_.substr(at_ + 1, kMaxDelimiter + 1).find('(');
  if (length == std::string_view::npos) return false;
  const std::string closer = ")" + std::string(text_.substr(at_ + 1, length)) + "\"";
  const std::size_t end = text_.find(closer, at_);
  if (end == std::string_view::npos) throw unclosed("raw string", at_);
  at_ = end + closer.size();
  return true;
}

/// Moves one character on, or past a backslash and the line end that it joins.
void CppTokens::advance_over_splice() {
  at_ += std::max<std::size_t>(leading_splice(text_.substr(at_)), 1);
}

InputError CppTokens::unclosed(const char* what, std::size_t offset) {
  return {code::kBadFormat,
          fmt::format("the {} at line {} never ends", what, line_of(text_.substr(offset)))};
}

}  // namespace optype_collector::internal
