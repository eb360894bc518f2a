#include "opdef/prototypes.h"

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "cpp/expression.h"
#include "model/input_limits.h"
#include "model/signature_spelling.h"
#include "opdef/forms.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Gathers the calls of one `REG_OP` chain.
class PrototypeChain {
 public:
  explicit PrototypeChain(const CppValues& values) : values_(values) {}

  /// Adds one clause. It is unsure under an `#if`. Returns false for an unknown clause, which may
  /// add anything.
  bool add(std::string_view call, std::vector<Expression> arguments, Certainty certainty) {
    constexpr std::size_t kMostArguments = 3;  // `ATTR(name, type, default)`
    const bool is_certain = certainty == Certainty::sure;
    const bool has_value = arguments.size() == kMostArguments;
    // An argument that is missing becomes an empty expression.
    arguments.resize(kMostArguments);
    const std::string name(arguments[0].name());
    // An `ATTR` is optional and has a default. A `REQUIRED_ATTR` has none.
    if (call == "ATTR" || call == "REQUIRED_ATTR") {
      Attribute& attribute = attributes_.emplace_back(
          Attribute{name, attribute_type_named(arguments[1].name()), call == "ATTR"});
      if (call == "ATTR" && has_value)
        attribute.default_value = values_.spelled(attribute.type, arguments[2]);
      are_attributes_known_ = are_attributes_known_ && is_certain && !name.empty();
    } else if (contains(kPrototypeClauses, call) && ends_with(call, "PUT")) {
      // The clause is an `INPUT` or an `OUTPUT`, perhaps with `DYNAMIC_` or `OPTIONAL_` before it.
      const Param param = starts_with(call, "DYNAMIC")    ? Param::dynamic
                          : starts_with(call, "OPTIONAL") ? Param::optional
                                                          : Param::required;
      Operands& list = ends_with(call, "INPUT") ? inputs_ : outputs_;
      list.items.push_back({name, param, values_.dtypes(arguments[1])});
      list.dtype_names.push_back(arguments[1][0]);
      list.is_known = list.is_known && is_certain;
    } else if (call == "DATATYPE") {
      // The key gets quotes, since `.INPUT(x, "T")` names the set with a string.
      named_dtypes_["\"" + name + "\""] = is_certain ? values_.dtypes(arguments[1]) : std::nullopt;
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
    std::vector<std::string_view> dtype_names;  ///< the first token of each one's dtypes
    bool is_known = true;
  };

  /// `.INPUT(x, "T")` takes the dtypes of `.DATATYPE(T, …)`, which comes after it.
  std::optional<std::vector<Operand>> finish(Operands& list) const {
    for (std::size_t at = 0; at < list.items.size(); ++at) {
      if (const auto set = named_dtypes_.find(list.dtype_names[at]); set != named_dtypes_.end())
        list.items[at].dtypes = set->second;
    }
    return list.is_known ? std::optional(std::move(list.items)) : std::nullopt;
  }

  const CppValues& values_;
  Operands inputs_;
  Operands outputs_;
  std::vector<Attribute> attributes_;
  bool are_attributes_known_ = true;
  std::map<std::string, std::optional<std::vector<std::string>>, std::less<>> named_dtypes_;
};

}  // namespace

Declarations read_prototype_header(std::string_view text) {
  Declarations found;
  DeclarationCount count;
  CppTokens tokens(text);
  for (std::string_view token; !(token = tokens.next()).empty();) {
    // This looks back from the `)` of `REG_OP ( Name )`.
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

std::optional<Signature> read_prototype_signature(std::string_view text) {
  try {
    CppTokens tokens = CppTokens::of_part(text);
    return tokens.next() == "REG_OP" ? read_prototype_chain(tokens, CppValues()) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

std::optional<Signature> read_prototype_chain(CppTokens& tokens, const CppValues& values) {
  constexpr std::size_t kMostCalls = 4096;
  // An `#if` around the whole `REG_OP` makes no clause unsure. Only one that opens inside it does.
  const std::size_t conditions = tokens.open_conditions();
  if (tokens.next() != "(" || !read_parenthesized(tokens)) return std::nullopt;
  PrototypeChain chain(values);
  for (std::size_t calls = 0; calls < kMostCalls && tokens.next() == "."; ++calls) {
    const std::string_view call = tokens.next();
    if (call == "OP_END_FACTORY_REG") return chain.finish();
    const auto arguments = tokens.next() == "(" ? read_parenthesized(tokens) : std::nullopt;
    if (!arguments) break;
    const bool is_known =
        chain.add(call, Expression(*arguments).items(),
                  tokens.open_conditions() <= conditions ? Certainty::sure : Certainty::unsure);
    if (!is_known) break;
  }
  return std::nullopt;
}

}  // namespace optype_collector::internal
