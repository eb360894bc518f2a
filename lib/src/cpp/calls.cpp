#include "cpp/calls.h"

#include <optional>
#include <set>

#include "cpp/variables.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The last word of each parameter's type, which is what tells most overloads apart.
std::vector<std::string_view> parameter_types_of(Expression parameters) {
  std::vector<std::string_view> types;
  for (const Expression each : parameters.items()) {
    const std::optional<CppVariable> variable = variable_in(each);
    types.emplace_back();
    for (const std::string_view word :
         variable ? variable->type : each.between(0, each.find("="))) {
      if (is_identifier(word) && word != "const") types.back() = word;
    }
  }
  if (parameters.size() == 1 && parameters[0] == "void") types.clear();
  return types;
}

/// Whether a function with these parameters can be called with so many arguments. The tokenizer
/// splits `...` into three dots.
bool accepts_count(Expression parameters, std::size_t arguments) {
  const std::vector<Expression> items = parameters.items();
  // A parameter needs no argument if it has a default, is `...`, or is the `void` of `f(void)`.
  const auto is_optional = [](Expression each) {
    return contains(each, "=") || contains(each, ".") || each.back() == "void";
  };
  // A comma between angle brackets splits one parameter in two, so the count cannot be trusted.
  if (contains(parameters, "<")) return true;
  // All parameters after an optional one are optional, so the first without an argument decides.
  if (arguments < items.size()) return is_optional(items[arguments]);
  return arguments == items.size() || contains(parameters, ".");
}

/// A declaration that is read as `… name(parameters) …`, whether or not it is a function's.
struct FunctionHead {
  Expression tokens;
  std::size_t opener;  ///< where its first parenthesis is

  [[nodiscard]] std::string_view name() const { return tokens[opener - 1]; }
  [[nodiscard]] std::string_view before_name() const { return tokens[opener - 2]; }
  [[nodiscard]] Expression parameters() const { return tokens.inside(opener); }
};

/// The head of the declaration, if it declares a function by this name with no qualifier.
std::optional<FunctionHead> head_declaring(Expression declaration, std::string_view name) {
  // Each call searches every declaration, so a long table must not be searched to its end.
  constexpr std::size_t kMostTokensBeforeParameters = 32;
  const FunctionHead head{declaration,
                          declaration.between(0, kMostTokensBeforeParameters).find("(")};
  if (head.name() != name || declaration[head.opener] != "(" || head.before_name() == "::")
    return std::nullopt;
  // `int n = name(1);` calls the function, and does not declare it.
  const bool is_call_in_value = contains(declaration.between(0, head.opener), "=");
  return is_call_in_value ? std::nullopt : std::optional(head);
}

}  // namespace

std::size_t branch_length(Expression statement) {
  const std::string_view word = statement[0];
  if (word == "if" || word == "for" || word == "while" || word == "switch" || word == "catch")
    return statement.closer_of(statement.find("(")) + 1;
  if (word == "case" || word == "default") return statement.find(":") + 1;
  return word == "else" || word == "do" || word == "try" ? 1 : 0;
}

bool declares_function(const CppScope& scope, std::string_view name) {
  const auto declares_it = [&](Expression each) {
    const FunctionHead head{each, each.find("(")};
    // A destructor has the name of the constructor, `int n = name(1)` is a call, and a function
    // with `= default` or `= delete` has no body anywhere.
    return head.name() == name && head.before_name() != "~" && head.opener < each.find("=") &&
           each.back() != "default" && each.back() != "delete";
  };
  return scope.functions.count(name) != 0 || any(scope.declarations, declares_it);
}

std::vector<const CppFunction*> callees_of(const CppOutline& outline, const CppScope& scope,
                                           Expression call) {
  // A function outside a class counts only if the call can see its namespace.
  const auto is_visible = [&](std::string_view name) {
    return &scope != &outline.outside() || outline.can_mean(call[0], name);
  };
  // `call[0]` is the name, and `call[1]` the opening parenthesis.
  const std::size_t arguments = call.inside(1).items().size();
  std::vector<const CppFunction*> callees;
  std::set<std::vector<std::string_view>> defined;
  bool fits = false;
  for (auto [each, last] = scope.functions.equal_range(call[0]); each != last; ++each) {
    const CppFunction& function = each->second;
    if (!is_visible(function.name)) continue;
    callees.push_back(&function);
    defined.insert(parameter_types_of(function.parameters));
    fits = fits || accepts_count(function.parameters, arguments);
  }
  for (const Expression each : scope.declarations) {
    const std::optional<FunctionHead> head = head_declaring(each, call[0]);
    if (!head || !is_visible(head->name()) || !accepts_count(head->parameters(), arguments))
      continue;
    const bool has_body_here = defined.count(parameter_types_of(head->parameters())) != 0;
    if (!has_body_here) return {};
    // Default arguments may stand only in the declaration, so it can fit where the body does not.
    fits = true;
  }
  return fits ? callees : std::vector<const CppFunction*>();
}

}  // namespace optype_collector::internal
