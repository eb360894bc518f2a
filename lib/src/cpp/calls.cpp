#include "cpp/calls.h"

#include "cpp/constants.h"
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

bool accepts_count(Expression parameters, std::size_t arguments) {
  const std::vector<Expression> items = parameters.items();
  const auto is_optional = [](Expression each) {
    return contains(each, "=") || contains(each, ".") || each.back() == "void";
  };
  // A comma between angle brackets splits one parameter in two.
  return contains(parameters, "<") ||
         (arguments < items.size() ? is_optional(items[arguments])
                                   : arguments == items.size() || contains(parameters, "."));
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
  return scope.functions.count(name) != 0 || any(scope.declarations, [&](Expression each) {
           const std::size_t opener = each.find("(");
           return each[opener - 1] == name && each[opener - 2] != "~" && opener < each.find("=") &&
                  each.back() != "default" && each.back() != "delete";
         });
}

std::vector<const CppFunction*> callees_of(const CppOutline& outline, const CppScope& scope,
                                           Expression call) {
  const auto is_meant = [&](std::string_view name) {
    return &scope != &outline.outside() || outline.can_mean(call[0], name);
  };
  const std::size_t arguments = call.inside(1).items().size();
  std::vector<const CppFunction*> callees;
  std::set<std::vector<std::string_view>> defined;
  bool fits = false;
  for (auto [each, last] = scope.functions.equal_range(call[0]); each != last; ++each) {
    const CppFunction& function = each->second;
    if (!is_meant(function.name)) continue;
    callees.push_back(&function);
    defined.insert(parameter_types_of(function.parameters));
    fits = fits || accepts_count(function.parameters, arguments);
  }
  for (const Expression each : scope.declarations) {
    const std::size_t opener = each.between(0, 32).find("(");
    if (each[opener - 1] != call[0] || each[opener] != "(" || each[opener - 2] == "::" ||
        contains(each.between(0, opener), "=") || !is_meant(each[opener - 1]) ||
        !accepts_count(each.inside(opener), arguments))
      continue;
    if (defined.count(parameter_types_of(each.inside(opener))) == 0) return {};
    fits = true;
  }
  return fits ? callees : std::vector<const CppFunction*>();
}

}  // namespace optype_collector::internal
