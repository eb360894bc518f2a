#include "opdef/cpp_header.h"

#include <array>
#include <map>

#include "cpp/expression.h"
#include "cpp/words.h"
#include "model/input_limits.h"
#include "model/signature_spelling.h"
#include "model/spelling.h"
#include "opdef/forms.h"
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

/// Gathers the calls of one `REG_OP` chain.
class PrototypeChain {
 public:
  explicit PrototypeChain(const CppValues& values) : values_(values) {}

  /// `is_certain` is false under an `#if`. Returns false for a call that may add anything.
  bool add(std::string_view call, std::vector<Expression> arguments, bool is_certain) {
    const bool has_value = arguments.size() == 3;
    arguments.resize(3);
    const std::string name(arguments[0].name());
    if (call == "ATTR" || call == "REQUIRED_ATTR") {
      Attribute& attribute = attributes_.emplace_back(
          Attribute{name, attribute_type_named(arguments[1].name()), call == "ATTR"});
      if (call == "ATTR" && has_value)
        attribute.default_value = values_.spelled(attribute.type, arguments[2]);
      are_attributes_known_ = are_attributes_known_ && is_certain && !name.empty();
    } else if (contains(kPrototypeClauses, call) && ends_with(call, "PUT")) {
      const Param param = starts_with(call, "DYNAMIC")    ? Param::dynamic
                          : starts_with(call, "OPTIONAL") ? Param::optional
                                                          : Param::required;
      Operands& list = ends_with(call, "INPUT") ? inputs_ : outputs_;
      list.items.push_back({name, param, values_.dtypes(arguments[1])});
      list.sets.push_back(arguments[1][0]);
      list.is_known = list.is_known && is_certain;
    } else if (call == "DATATYPE") {
      sets_["\"" + name + "\""] = is_certain ? values_.dtypes(arguments[1]) : std::nullopt;
    }
    return contains(kPrototypeClauses, call);
  }

  std::optional<Signature> finish() {
    Signature signature;
    if (!inputs_.items.empty() || !outputs_.items.empty()) {
      signature = {finish(inputs_), finish(outputs_)};
    } else if (!are_attributes_known_ || attributes_.empty()) {
      return std::nullopt;  // Such a prototype only reserves the name.
    }
    if (are_attributes_known_) signature.attributes = std::move(attributes_);
    return signature;
  }

 private:
  struct Operands {
    std::vector<Operand> items;
    std::vector<std::string_view> sets;  ///< the first token of each one's dtypes
    bool is_known = true;
  };

  /// `.INPUT(x, "T")` takes the dtypes of `.DATATYPE(T, …)`, which comes after it.
  std::optional<std::vector<Operand>> finish(Operands& list) const {
    for (std::size_t at = 0; at < list.items.size(); ++at) {
      if (const auto set = sets_.find(list.sets[at]); set != sets_.end())
        list.items[at].dtypes = set->second;
    }
    return list.is_known ? std::optional(std::move(list.items)) : std::nullopt;
  }

  const CppValues& values_;
  Operands inputs_;
  Operands outputs_;
  std::vector<Attribute> attributes_;
  bool are_attributes_known_ = true;
  std::map<std::string, std::optional<std::vector<std::string>>, std::less<>> sets_;
};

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

/// Empty if it is no plain parameter: a macro, an alias, a function, or half of a template's
/// arguments.
std::string type_of_parameter(Expression parameter) {
  constexpr std::array<std::string_view, 7> kTypeWords = {"int",    "long",     "short", "char",
                                                          "signed", "unsigned", "double"};
  std::vector<std::string_view> words = words_of_parameter(parameter);
  const auto bracket = std::find(words.begin(), words.end(), "[");
  const bool is_array = bracket != words.end();
  words.erase(bracket, words.end());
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
  if (starts_with(type, "::")) type.erase(0, 2);
  if (starts_with(type, "std::") && ends_with(type, "_t")) type.erase(0, 5);
  if (!starts_known_type(type)) return {};
  return parameter_type_spelling(is_array ? type + "*" : type);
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

std::optional<Signature> read_prototype_chain(CppTokens& tokens, const CppValues& values) {
  constexpr std::size_t kMostCalls = 4096;
  const std::size_t conditions = tokens.open_conditions();
  if (tokens.next() != "(" || !read_parenthesized(tokens)) return std::nullopt;
  PrototypeChain chain(values);
  for (std::size_t calls = 0; calls < kMostCalls && tokens.next() == "."; ++calls) {
    const std::string_view call = tokens.next();
    if (call == "OP_END_FACTORY_REG") return chain.finish();
    const auto arguments = tokens.next() == "(" ? read_parenthesized(tokens) : std::nullopt;
    if (!arguments ||
        !chain.add(call, Expression(*arguments).items(), tokens.open_conditions() <= conditions))
      break;
  }
  return std::nullopt;
}

std::optional<Parameters> read_parameter_list(CppTokens& tokens) {
  const auto list = tokens.next() == "(" ? read_parenthesized(tokens) : std::nullopt;
  if (!list) return std::nullopt;
  Parameters parameters = mapped(Expression(*list).items(), type_of_parameter);
  if (parameters.size() < 2 || contains(parameters, "")) return std::nullopt;
  parameters.resize(parameters.size() - 2);  // The workspace's size, and the executor.
  return parameters;
}

}  // namespace optype_collector::internal
