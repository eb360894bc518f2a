#include "cpp/variables.h"

#include <algorithm>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

bool fits_type(Expression type, Expression value) {
  const auto is_unsigned = [](std::string_view word) {
    return word == "unsigned" || word == "size_t" || word == "bool" || starts_with(word, "uint");
  };
  const auto is_integer = [&](std::string_view word) {
    return is_unsigned(word) || word == "long" || word == "short" || starts_with(word, "int");
  };
  // The tokenizer splits `1.5` and `-1`, so the point and the sign are tokens of their own.
  return !(any(type, is_integer) && contains(value, ".")) &&
         !(any(type, is_unsigned) && contains(value, "-"));
}

std::string qualified_name(std::string_view owner, std::string_view name) {
  return std::string(owner).append("::").append(name);
}

std::optional<CppVariable> variable_in(Expression statement) {
  const auto may_be_in_type = [](std::string_view token) {
    return is_word_character(token.front()) || token == "::" || token == "<" || token == ">" ||
           token == "*" || token == "&" || token == ",";
  };
  // The type and the name run up to the first token that can be in neither.
  const auto end = static_cast<std::size_t>(
      std::find_if_not(statement.begin(), statement.end(), may_be_in_type) - statement.begin());
  // A declaration has at least a type and a name. `a::b = 1` and `return x` only look like one.
  if (end < 2 || !is_identifier(statement[end - 1]) || statement[end - 2] == "::" ||
      !is_identifier(statement[0]) || statement[0] == "return") {
    return std::nullopt;
  }
  // The brackets of an array stand between its name and its value.
  Expression value = statement.from(statement[end] == "[" ? statement.closer_of(end) + 1 : end);
  if (value[0] == "=") {
    value = value.from(1);
  } else if (!value.empty() && value[0] != "{" && value[0] != "(") {
    return std::nullopt;
  }
  return CppVariable{statement.between(0, end - 1), statement[end - 1], value};
}

}  // namespace optype_collector::internal
