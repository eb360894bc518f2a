#include "cpp/constants.h"

#include <array>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

bool keeps_value(Expression type, Expression value) {
  const auto is_unsigned = [](std::string_view word) {
    return word == "unsigned" || word == "size_t" || word == "bool" || starts_with(word, "uint");
  };
  const auto is_whole = [&](std::string_view word) {
    return is_unsigned(word) || word == "long" || word == "short" || starts_with(word, "int");
  };
  return !(any(type, is_whole) && contains(value, ".")) &&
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
  const auto end = static_cast<std::size_t>(
      std::find_if_not(statement.begin(), statement.end(), may_be_in_type) - statement.begin());
  if (end < 2 || !is_identifier(statement[end - 1]) || statement[end - 2] == "::" ||
      !is_identifier(statement[0]) || statement[0] == "return") {
    return std::nullopt;
  }
  Expression value = statement.from(statement[end] == "[" ? statement.closer_of(end) + 1 : end);
  if (value[0] == "=") {
    value = value.from(1);
  } else if (!value.empty() && value[0] != "{" && value[0] != "(") {
    return std::nullopt;
  }
  return CppVariable{statement.between(0, end - 1), statement[end - 1], value};
}

CppConstants::CppConstants(const CppOutline& outline, const std::set<std::string_view>& macros)
    : outline_(outline), macros_(macros) {
  add_scope(outline, "", outline.outside());
  for (const auto& [name, scope] : outline.classes()) add_scope(outline, name, scope);
  forget_what_may_change(outline.tokens());
}

Expression CppConstants::find(const CppFunction* function, std::string_view name) const {
  constexpr std::size_t kMostNamesakes = 16;
  if (macros_.count(name.substr(name.rfind(':') + 1)) != 0) return {};
  auto found = values_.find({name, contains(name, ':') ? nullptr : function});
  if (const auto own = classes_.find(function); found == values_.end() && own != classes_.end())
    found = values_.find({name, own->second});
  const auto member = members_.lower_bound(name.data());
  if (found == values_.end() && member != members_.end() && member->second.first <= name.data())
    found = values_.find({name, member->second.second});
  if (found != values_.end()) return found->second;
  std::size_t count = 0;
  for (auto [each, last] = globals_.equal_range(name); each != last; ++each) {
    if (++count > kMostNamesakes) return {};
    if (!outline_.can_mean(name, each->first)) continue;
    if (found != values_.end()) return {};
    found = values_.find({name, each->second});
  }
  return found == values_.end() ? Expression() : found->second;
}

CppConstants::Key CppConstants::key_for(std::string_view name, const CppFunction* function,
                                        const CppScope* own_class) {
  if (function != nullptr) return {name, function};
  if (own_class != nullptr) return {name, own_class};
  return {name, globals_.emplace(name, name.data())->second};
}

void CppConstants::add(Key key, Expression value) {
  const auto [slot, is_new] = values_.emplace(key, value);
  if (!is_new) slot->second = {};
}

void CppConstants::add_scope(const CppOutline& outline, std::string_view class_name,
                             const CppScope& scope) {
  const CppScope* own_class = &scope == &outline.outside() ? nullptr : &scope;
  const auto add_statement = [&](const CppFunction* function, Expression statement,
                                 std::size_t conditions) {
    if (function == nullptr && own_class != nullptr)
      members_[statement.back().data()] = {statement[0].data(), own_class};
    // An enumerator has no value here, but it hides a constant of its name.
    if (const Expression rest = statement.from(statement.between(0, 2).find("enum"));
        rest[0] == "enum" && rest[1] != "class" && rest[1] != "struct") {
      for (const Expression each : rest.inside(rest.find("{")).items())
        add(key_for(each[0], function, own_class), {});
    }
    const std::optional<CppVariable> variable = variable_in(statement);
    if (!variable) return;
    const bool is_certain = outline.conditions_over(statement) <= conditions &&
                            keeps_value(variable->type, variable->value);
    const Expression value = is_certain ? variable->value : Expression();
    const Key key = key_for(variable->name, function, own_class);
    add(key, value);
    if (!contains(variable->type, "const") && !contains(variable->type, "constexpr")) {
      variables_.push_back(key);
      declared_names_.push_back(variable->name.data());
    } else if (function == nullptr) {
      // Each constant has a copy of its owner's name.
      constexpr std::size_t kLongestOwner = 128;
      const std::string_view owner =
          own_class != nullptr ? class_name : outline.namespace_of(variable->name);
      if (owner.size() > kLongestOwner) return;
      add({qualified_names_.emplace_back(qualified_name(owner, variable->name)), nullptr}, value);
    }
  };
  for (const Expression declaration : scope.declarations)
    add_statement(nullptr, declaration, outline.guards());
  for (const auto& [name, function] : scope.functions) {
    if (own_class != nullptr) classes_[&function] = own_class;
    const std::size_t conditions = outline.conditions_over(function.head);
    for (const Expression parameter : function.parameters.items()) {
      if (const auto variable = variable_in(parameter)) add({variable->name, &function}, {});
    }
    for (const CppStatement& each : function.body)
      add_statement(&function, each.tokens, conditions);
  }
}

/// A variable stays as it is if it is only looked at, or given to a method: `.DataType(types)`.
void CppConstants::forget_what_may_change(Expression tokens) {
  constexpr std::array<std::string_view, 4> kLooks = {"size", "empty", "cbegin", "cend"};
  if (variables_.empty()) return;
  // Only a member can be named before its first declaration.
  std::set<const void*> classes;
  for (const auto& [name, scope] : outline_.classes()) classes.insert(&scope);
  std::map<std::string_view, const char*> starts;
  std::set<std::string_view> unchanged;
  for (const Key& key : variables_) {
    if (!values_[key].empty()) unchanged.insert(key.first);
    const char* const start = (classes.count(key.second) != 0 ? tokens[0] : key.first).data();
    const char*& first = starts.emplace(key.first, start).first->second;
    first = std::min(first, start);
  }
  sort_unique(declared_names_);
  for (std::size_t at = 0; at < tokens.size() && !unchanged.empty(); ++at) {
    if (!is_word_character(tokens[at].front()) || unchanged.count(tokens[at]) == 0 ||
        tokens[at].data() < starts[tokens[at]])
      continue;
    const bool is_argument = tokens[at - 3] == "." && tokens[at - 1] == "(" &&
                             tokens[at + 1] == ")" && tokens[at - 2] != "swap";
    const bool is_looked_at = tokens[at + 1] == "." && contains(kLooks, tokens[at + 2]);
    if (!is_argument && !is_looked_at && !contains_sorted(declared_names_, tokens[at].data()))
      unchanged.erase(tokens[at]);
  }
  for (const Key& key : variables_) {
    if (unchanged.count(key.first) == 0) values_[key] = {};
  }
}

}  // namespace optype_collector::internal
