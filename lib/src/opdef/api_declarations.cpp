#include "opdef/api_declarations.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "cpp/expression.h"
#include "cpp/words.h"
#include "model/input_limits.h"
#include "model/signature_spelling.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A name after one of these words, or after its parentheses, is called and not declared.
constexpr std::array<std::string_view, 11> kStatementWords = {
    "return", "co_return", "else", "do", "throw", "if", "while", "for", "switch", "and", "or"};

bool may_be_type(std::string_view token) {
  return is_identifier(token) && !contains(kStatementWords, token);
}

/// The words of a parameter that bear on its type, and its name.
std::vector<std::string_view> words_of_parameter(Expression parameter) {
  constexpr std::array<std::string_view, 8> kNoType = {
      "const", "volatile", "struct", "enum", "class", "restrict", "__restrict", "__restrict__"};
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < parameter.size() && parameter[at] != "="; ++at) {
    const std::string_view word = parameter[at];
    if (word == "__attribute__" || (word == "[" && parameter[at + 1] == "[")) {
      at = parameter.closer_of(word == "[" ? at : at + 1);
    } else if (!contains(kNoType, word)) {
      words.push_back(word);
    }
  }
  return words;
}

/// Whether it starts a type of C or of CANN. Any other name may be an alias of one of those.
bool starts_known_type(std::string_view type) {
  constexpr std::array<std::string_view, 21> kWords = {
      "void",     "bool",    "char",     "short",   "int",      "long",    "signed",
      "unsigned", "float",   "double",   "size_t",  "int8_t",   "uint8_t", "int16_t",
      "uint16_t", "int32_t", "uint32_t", "int64_t", "uint64_t", "op",      "ge"};
  return starts_with(type, "acl") || contains(kWords, type.substr(0, type.find_first_of(" *&:")));
}

/// The parameter's type, without its name. Empty if it is no plain parameter: a macro, an alias, a
/// function, or half of a template's arguments.
std::string type_of_parameter(Expression parameter) {
  constexpr std::array<std::string_view, 7> kTypeWords = {"int",    "long",     "short", "char",
                                                          "signed", "unsigned", "double"};
  std::vector<std::string_view> words = words_of_parameter(parameter);
  const auto bracket = std::find(words.begin(), words.end(), "[");
  const bool is_array = bracket != words.end();
  words.erase(bracket, words.end());
  // The last word is the name, unless it is part of the type, as in `unsigned int`.
  if (words.size() > 1 && is_identifier(words.back()) && !contains(kTypeWords, words.back()) &&
      words[words.size() - 2] != "::") {
    words.pop_back();
  }
  if (contains(words, "(") || any(words, is_macro_name) || contains(words, ".") ||
      contains(words, "<") != contains(words, ">")) {
    return {};
  }
  std::string type;
  for (const std::string_view word : words) {
    if (!type.empty() && is_word_character(type.back()) && is_word_character(word.front()))
      type += ' ';
    type += word;
  }
  constexpr std::string_view kGlobal = "::";
  constexpr std::string_view kStd = "std::";
  // `::aclTensor` and `std::int64_t` are the same types as `aclTensor` and `int64_t`.
  if (starts_with(type, kGlobal)) type.erase(0, kGlobal.size());
  if (starts_with(type, kStd) && ends_with(type, "_t")) type.erase(0, kStd.size());
  if (!starts_known_type(type)) return {};
  return parameter_type_spelling(is_array ? type + "*" : type);
}

}  // namespace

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

std::optional<Parameters> read_api_parameters(std::string_view text) {
  try {
    CppTokens tokens = CppTokens::of_part(text);
    return api_name_in(tokens.next()) ? read_parameter_list(tokens) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Parameters> read_parameter_list(CppTokens& tokens) {
  const auto list = tokens.next() == "(" ? read_parenthesized(tokens) : std::nullopt;
  if (!list) return std::nullopt;
  Parameters parameters = mapped(Expression(*list).items(), type_of_parameter);
  constexpr std::size_t kCommonParameters = 2;  // The workspace's size, and the executor.
  if (parameters.size() < kCommonParameters || contains(parameters, "")) return std::nullopt;
  parameters.resize(parameters.size() - kCommonParameters);
  return parameters;
}

}  // namespace optype_collector::internal
