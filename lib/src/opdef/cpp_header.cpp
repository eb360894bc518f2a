#include "opdef/cpp_header.h"

#include <array>

#include "model/input_limits.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// An expression follows each of these, or follows the parentheses after it.
constexpr std::array<std::string_view, 11> kStatementWords = {
    "return", "co_return", "else", "do", "throw", "if", "while", "for", "switch", "and", "or"};

bool may_be_type(std::string_view token) {
  return is_identifier(token) && !contains(kStatementWords, token);
}

}  // namespace

Declarations read_prototype_header(std::string_view text) {
  Declarations found;
  DeclarationCount count;
  CppTokens tokens(text);
  for (std::string_view token; !(token = tokens.next()).empty();) {
    const std::string_view macro = tokens.previous(3);
    const std::string_view argument = tokens.previous(1);
    if (token != ")" || macro != "REG_OP" || tokens.previous(2) != "(" ||
        !is_word_character(argument.front()))
      continue;
    found.push_back({std::string(argument), Kind::prototype, tokens.line_of(macro)});
    found.back().offset = tokens.offset_of(macro);
    count.add(1);
  }
  return found;
}

Declarations read_aclnn_header(std::string_view text) {
  Declarations found;
  DeclarationCount count;
  // For each open parenthesis, whether it may belong to a type, as in `__attribute__((x))`.
  std::vector<bool> open_groups;
  bool closed_a_type = false;
  CppTokens tokens(text);
  for (std::string_view token; !(token = tokens.next()).empty();) {
    if (token == ")" && !open_groups.empty()) {
      closed_a_type = open_groups.back();
      open_groups.pop_back();
    }
    if (token != "(") continue;
    open_groups.push_back(may_be_type(tokens.previous(1)));
    const std::optional<std::string_view> name = api_name_in(tokens.previous(1));
    if (!name) continue;
    // A declaration has its return type before the name, and a call has not.
    const std::string_view before = tokens.previous(2);
    if (before.empty() || may_be_type(before) || (before == ")" && closed_a_type)) {
      found.push_back({std::string(*name), Kind::aclnn, tokens.line_of(*name)});
      found.back().offset = tokens.offset_of(tokens.previous(1));
      count.add(1);
    }
  }
  return found;
}

std::optional<Signature> read_prototype_signature(std::string_view text) {
  try {
    CppTokens tokens = CppTokens::of_part(text);
    return tokens.next() == "REG_OP" ? read_prototype_chain(tokens, CppValues()) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Parameters> read_api_parameters(std::string_view text) {
  try {
    CppTokens tokens = CppTokens::of_part(text);
    return api_name_in(tokens.next()) ? read_parameter_list(tokens) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace optype_collector::internal
