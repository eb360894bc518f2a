#include "cpp/expression.h"

#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A search for a closing bracket gives up at this depth. Otherwise a file of nested brackets would
/// take quadratic time.
constexpr int kDeepestBrackets = 16;

int depth_change(std::string_view token) {
  if (token.size() != 1) return 0;
  const char c = token.front();
  if (c == '(' || c == '{' || c == '[') return 1;
  return c == ')' || c == '}' || c == ']' ? -1 : 0;
}

}  // namespace

std::size_t Expression::closer_of(std::size_t at) const {
  for (int depth = 0; at < size_ && depth <= kDeepestBrackets; ++at) {
    depth += depth_change(first_[at]);
    if (depth <= 0) return at;
  }
  return size_;
}

std::vector<Expression> Expression::items() const {
  std::vector<Expression> found;
  std::size_t start = 0;
  int depth = 0;
  for (std::size_t at = 0; at < size_; ++at) {
    depth += depth_change(first_[at]);
    if (depth != 0 || first_[at] != ",") continue;
    found.push_back(between(start, at));
    start = at + 1;
  }
  if (start < size_) found.push_back(from(start));
  return found;
}

std::string_view Expression::name() const {
  std::size_t at = (*this)[0] == "::" ? 1 : 0;
  while ((*this)[at + 1] == "::" && is_identifier((*this)[at])) at += 2;
  return at + 1 == size_ && is_identifier(back()) ? back() : std::string_view();
}

std::size_t Expression::end_of_chain(std::size_t at) const {
  if (is_identifier((*this)[at])) ++at;
  while (true) {
    const std::string_view token = (*this)[at];
    if (token == "(") {
      at = std::min(closer_of(at) + 1, size_);
    } else if ((token == "." || token == "->" || token == "::") && is_identifier((*this)[at + 1])) {
      at += 2;
    } else {
      return at;
    }
  }
}

std::optional<std::vector<std::string_view>> read_parenthesized(CppTokens& tokens) {
  constexpr std::size_t kMostTokens = 16384;
  const std::size_t directives = tokens.directives_passed();
  std::vector<std::string_view> inside;
  for (int depth = 1; depth <= kDeepestBrackets && inside.size() < kMostTokens;) {
    const std::string_view token = tokens.next();
    if (token.empty() || token == ";" || tokens.directives_passed() != directives) break;
    depth += depth_change(token);
    if (depth == 0) return inside;
    inside.push_back(token);
  }
  return std::nullopt;
}

bool is_string_literal(std::string_view token) {
  return token.size() >= 2 && token.front() == '"' && token.back() == '"';
}

}  // namespace optype_collector::internal
