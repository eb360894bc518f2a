#include "formats/cpp_source.h"

#include <algorithm>

#include "formats/cpp_header.h"
#include "formats/declaration_count.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::string_view kOpAdd = "OP_ADD";

/// Calls `visit` with each whole word of the text that contains `piece`.
template <typename Visit>
void for_each_word_with(std::string_view text, std::string_view piece, Visit visit) {
  for (std::size_t at = 0; (at = find_text(text, piece, at)) != std::string_view::npos;) {
    std::size_t start = at;
    while (start > 0 && is_word_character(text[start - 1])) --start;
    at += piece.size();
    while (at < text.size() && is_word_character(text[at])) ++at;
    visit(text.substr(start, at - start));
  }
}

bool has_word(std::string_view text, std::string_view word) {
  bool found = false;
  for_each_word_with(text, word, [&](std::string_view each) { found = found || each == word; });
  return found;
}

/// Reads on from the `(` after a function's name, and says whether a body follows the parameters.
bool has_body(CppTokens& tokens) {
  std::size_t directives_at_close = tokens.directives_passed();
  std::size_t depth = 1;
  for (std::string_view token; !(token = tokens.next()).empty() && token != ";";) {
    if (depth == 0 && token == "{") return true;
    // The other side of an `#if` may close the list once more, so anything can follow a directive.
    const bool may_follow = is_identifier(token) || token == "(" || token == "->" || token == "::";
    if (depth == 0 && !may_follow && tokens.directives_passed() == directives_at_close) break;
    // Both sides of an `#if` may also open a list, and then it never closes.
    if (token == "{" && tokens.previous(1) == ")" &&
        tokens.directives_passed() > directives_at_close)
      return true;
    if (token == "(") ++depth;
    if (token == ")" && depth > 0 && --depth == 0) directives_at_close = tokens.directives_passed();
  }
  return false;
}

/// These words need no context but what follows them, so the text between them is only skipped.
void read_registrations(std::string_view text, std::vector<std::string_view> words,
                        CppSource& source) {
  std::sort(words.begin(), words.end(), [](std::string_view left, std::string_view right) {
    return left.data() < right.data();
  });
  DeclarationCount count;
  CppTokens tokens(text);
  for (const std::string_view word : words) {
    if (!tokens.skip_to(static_cast<std::size_t>(word.data() - text.data()))) continue;
    tokens.next();
    if (CppTokens(tokens).next() != "(") continue;
    tokens.next();
    count.add(1);
    if (const std::optional<std::string_view> api = api_name_in(word)) {
      if (has_body(tokens))
        source.apis.push_back({std::string(*api), Kind::aclnn, tokens.line_of(word)});
    } else {
      source.implemented.emplace_back(tokens.next());
    }
  }
}

std::vector<std::string> wrappers_among(const std::vector<Macro>& macros) {
  std::vector<std::string> wrappers;
  for (const Macro& macro : macros) {
    if (macro.name != kOpAdd && CppTokens::body_calls(macro, kOpAdd))
      wrappers.emplace_back(macro.name);
  }
  return wrappers;
}

void read_definitions(std::string_view text, CppSource& source) {
  std::vector<Macro> macros;
  CppTokens tokens(text, &macros);
  source.definitions = read_op_definitions(tokens);
  source.wrappers = wrappers_among(macros);
}

/// Goes by whole parts of the name, since CANN's own `IMPL_OP_DEFAULT` defines no operator.
bool sounds_like_wrapper(std::string_view word) {
  if (word.find("DEF") == std::string_view::npos && !ends_with(word, "_OP_ADD")) return false;
  const std::vector<std::string_view> parts = split(word, '_');
  const auto has = [&](std::string_view part) { return contains(parts, part); };
  return has("OPDEF") || (has("OP") && (has("DEF") || has("DEFINE") || has("ADD")));
}

/// `words` are in the order of the text.
void read_likely_wrappers(std::string_view text, const std::vector<std::string_view>& words,
                          CppSource& source) {
  const bool is_for_op_def =
      source.definitions.empty() && find_text(text, "register/op_def") != std::string_view::npos;
  DeclarationCount count;
  CppTokens tokens(is_for_op_def ? text : std::string_view());
  for (const std::string_view word : words) {
    count.add(1);
    const auto offset = static_cast<std::size_t>(word.data() - text.data());
    const std::size_t before = offset == 0 ? 0 : text.find_last_not_of(" \t", offset - 1) + 1;
    if (ends_with(text.substr(0, before), "define")) {
      source.likely_wrapper_defines.emplace_back(word);
    } else if (is_for_op_def && tokens.skip_to(offset) && tokens.next() == word &&
               CppTokens(tokens).next() == "(") {
      source.likely_wrapper_calls.push_back(
          {std::string(word), Kind::ai_core, tokens.line_of(word)});
    }
  }
}

}  // namespace

CppSource read_cpp_source(std::string_view text) {
  // No word would be found in UTF-16, so the tokenizer must see the start of each file to refuse
  // it.
  constexpr std::size_t kStartBytes = 256;
  const CppTokens start(text.substr(0, kStartBytes));

  bool has_prototype = false;
  std::vector<std::string_view> registrations;
  std::vector<std::string_view> likely_wrappers;
  for_each_word_with(text, "_OP", [&](std::string_view word) {
    has_prototype = has_prototype || word == "REG_OP";
    if (starts_with(word, "IMPL_OP")) registrations.push_back(word);
    if (sounds_like_wrapper(word)) likely_wrappers.push_back(word);
  });
  for_each_word_with(text, "GetWorkspaceS", [&](std::string_view word) {
    const std::optional<std::string_view> api = api_name_in(word);
    if (api && !is_inner_api(*api)) registrations.push_back(word);
  });

  CppSource source;
  if (has_word(text, kOpAdd)) read_definitions(text, source);
  if (has_prototype) source.prototypes = read_prototype_header(text);
  if (!registrations.empty()) read_registrations(text, std::move(registrations), source);
  if (!likely_wrappers.empty()) read_likely_wrappers(text, likely_wrappers, source);
  return source;
}

std::vector<std::string> read_wrappers(std::string_view text) {
  std::vector<Macro> macros;
  if (has_word(text, kOpAdd)) CppTokens(text, &macros).skip_to(text.size());
  return wrappers_among(macros);
}

std::uint32_t find_macro_use(std::string_view text, std::string_view macro) {
  if (macro.size() > 1 && !has_word(text, macro)) return 0;
  std::vector<Macro> macros;
  CppTokens tokens(text, &macros);
  for (std::string_view token; !(token = tokens.next()).empty();) {
    if (token == macro) return tokens.line_of(token);
  }
  for (const Macro& other : macros) {
    if (other.name != macro && CppTokens::body_mentions(other, macro)) {
      return tokens.line_of(other.name);
    }
  }
  return 0;
}

}  // namespace optype_collector::internal
