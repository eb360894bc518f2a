#include "formats/python_operators.h"

#include <algorithm>
#include <utility>

#include "cpp/expression.h"
#include "cpp/tokens.h"
#include "cpp/words.h"
#include "model/input_limits.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::string_view kDecorator = "register_op_impl";
constexpr std::size_t kTripleQuote = 3;

/// The length of the token or the comment that the text starts with.
std::size_t python_token_length(std::string_view text) {
  if (is_word_character(text[0])) return word_around(text, 0).size();
  if (text[0] == '#') return std::min(text.find_first_of("\r\n"), text.size());
  // A backslash and the line end after it are one token, so that the logical line goes on.
  constexpr std::string_view kJoinedCrLf = "\\\r\n";
  if (text[0] == '\\') return starts_with(text, kJoinedCrLf) ? kJoinedCrLf.size() : 2;
  if (text[0] != '"' && text[0] != '\'') return 1;
  const std::string_view quote =
      text.substr(0, starts_with(text, std::string(kTripleQuote, text[0])) ? kTripleQuote : 1);
  for (std::size_t at = quote.size(); at < text.size(); at += text[at] == '\\' ? 2U : 1U) {
    if (starts_with(text.substr(at), quote)) return at + quote.size();
    // A one-line string that is not closed ends with its line. The LF of a CRLF does not end it,
    // since a backslash may have escaped the CR.
    if (quote.size() == 1 && text[at] == '\n' && text[at - 1] != '\r') return at;
  }
  throw InputError(code::kBadFormat, "a string never ends");
}

/// Removes one logical line from the text, and returns its tokens.
std::vector<std::string_view> take_python_line(std::string_view& text) {
  std::vector<std::string_view> tokens;
  for (int depth = 0; !text.empty();) {
    const std::string_view token = text.substr(0, python_token_length(text));
    text.remove_prefix(token.size());
    const char c = token[0];
    depth += c == '(' || c == '[' || c == '{' ? 1 : c == ')' || c == ']' || c == '}' ? -1 : 0;
    if ((c == '\n' || c == '\r') && depth <= 0) break;
    if (c > ' ' && c != '#' && c != '\\') tokens.push_back(token);
    if (tokens.size() > kMaxJsonValues) throw count_limit("tokens in a line", kMaxJsonValues);
  }
  return tokens;
}

/// The name that a call of the decorator gives, as `op_type=` or as its first argument.
std::string operator_named_in(Expression arguments) {
  for (const Expression each : arguments.items()) {
    if (each[0] == "op_type" && each[1] == "=") arguments = each.from(2);
  }
  constexpr std::size_t kShortestName = 3;  // One letter in quotes.
  const std::string_view text = arguments[0];
  // A variable, a prefixed string such as `f"…"`, and `"A" + b` would each need Python to run.
  if (text.size() < kShortestName || is_word_character(text[0]) ||
      (arguments.size() > 1 && arguments[1] != ",")) {
    throw InputError(code::kBadFormat, "the op_type of a register_op_impl is no plain string",
                     "Write the name out, or --exclude the file and give it with --name.");
  }
  const std::size_t quotes = text[1] == text[0] ? kTripleQuote : 1;
  return std::string(trim(text.substr(quotes, text.size() - 2 * quotes)));
}

}  // namespace

Declarations read_python_operators(std::string_view text) {
  if (find_text(text, kDecorator) >= text.size()) return {};
  Declarations found;
  // This serves only to find the line of a token, which is the same in any language.
  CppTokens lines = CppTokens::of_part(text);
  std::vector<std::vector<std::string_view>> decorators;
  std::vector<std::string_view> spellings = {kDecorator};
  bool imports_ge = false;
  for (text = without_bom(text); !text.empty();) {
    std::vector<std::string_view> tokens = take_python_line(text);
    if (tokens.empty()) continue;
    // After `from … import register_op_impl as reg`, `reg` is the decorator too.
    for (std::size_t at = 0; tokens[0] == "from" && at + 2 < tokens.size(); ++at) {
      if (tokens[at] == kDecorator && tokens[at + 1] == "as") spellings.push_back(tokens[at + 2]);
    }
    if (tokens[0] == "@") {
      decorators.push_back(std::move(tokens));
      continue;
    }
    // In a file that imports CANN's module `ge`, any call counts, since the decorator can also be
    // called on a class, or be handed on by another.
    const Expression line(tokens);
    imports_ge = imports_ge || ((line[0] == "from" || line[0] == "import") && line[1] == "ge");
    for (std::size_t at = 0; imports_ge && line[0] != "def" && at < line.size(); ++at) {
      if (contains(spellings, line[at]) && line[at + 1] == "(")
        found.push_back(
            {operator_named_in(line.inside(at + 1)), Kind::prototype, lines.line_of(line[at])});
    }
    for (const std::vector<std::string_view>& each : std::exchange(decorators, {})) {
      const Expression call(each);
      const std::size_t opener = call.find("(");
      if (tokens[0] != "class" || !contains(spellings, call[opener - 1])) continue;
      found.push_back(
          {operator_named_in(call.inside(opener)), Kind::prototype, lines.line_of(call[0])});
    }
  }
  return found;
}

}  // namespace optype_collector::internal
