#include "cpp/constants.h"

#include <array>

#include "cpp/variables.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

CppConstants::CppConstants(const CppOutline& outline, const std::set<std::string_view>& macros)
    : outline_(outline), macros_(macros) {
  add_scope(outline, "", outline.outside());
  for (const auto& [name, scope] : outline.classes()) add_scope(outline, name, scope);
  forget_what_may_change(outline.tokens());
}

Expression CppConstants::find(const CppFunction* function, std::string_view name) const {
  // Each use tries every global of its name, so a name with more than this many is unknown.
  constexpr std::size_t kMostNamesakes = 16;
  // A macro replaces the last word of `Owner::name` too, so the qualifier is left off here.
  if (macros_.count(name.substr(name.rfind(':') + 1)) != 0) return {};
  // The nearest scope wins: the function, its class, the class around the token, then the globals.
  auto found = values_.find({name, contains(name, ':') ? nullptr : function});
  if (const auto own = classes_.find(function); found == values_.end() && own != classes_.end())
    found = values_.find({name, own->second});
  // A token in a member's initializer, as `kA` is in `int b = kA;`, is in no function, so its class
  // is found by its address in the text. This is the first declaration that ends at or after the
  // token. It holds the token if its start, `second.first`, is not later, and `second.second` is
  // its class.
  const auto member = members_.lower_bound(name.data());
  if (found == values_.end() && member != members_.end() && member->second.first <= name.data())
    found = values_.find({name, member->second.second});
  if (found != values_.end()) return found->second;
  // Namespaces can each have a global of this name. The token must be able to mean just one.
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
  constexpr std::size_t kEnumHead = 2;  // `enum` is the first word, or follows `typedef`.
  const CppScope* own_class = &scope == &outline.outside() ? nullptr : &scope;
  const auto add_statement = [&](const CppFunction* function, Expression statement,
                                 std::size_t conditions) {
    if (function == nullptr && own_class != nullptr)
      members_[statement.back().data()] = {statement[0].data(), own_class};
    // An enumerator has no value here, but it hides a constant of its name.
    if (const Expression rest = statement.from(statement.between(0, kEnumHead).find("enum"));
        rest[0] == "enum" && rest[1] != "class" && rest[1] != "struct") {
      for (const Expression each : rest.inside(rest.find("{")).items())
        add(key_for(each[0], function, own_class), {});
    }
    const std::optional<CppVariable> variable = variable_in(statement);
    if (!variable) return;
    // A declaration under an `#if` of its own may not be compiled, and `int n = 1.5` does not hold
    // the value that is written.
    const bool is_certain = outline.conditions_over(statement) <= conditions &&
                            fits_type(variable->type, variable->value);
    const Expression value = is_certain ? variable->value : Expression();
    const Key key = key_for(variable->name, function, own_class);
    add(key, value);
    if (!contains(variable->type, "const") && !contains(variable->type, "constexpr")) {
      variables_.push_back(key);
      declared_names_.push_back(variable->name.data());
    } else if (function == nullptr) {
      // Each constant stores a copy of its owner's name, so a long one could fill memory.
      constexpr std::size_t kLongestOwner = 128;
      const std::string_view owner =
          own_class != nullptr ? class_name : outline.namespace_of(variable->name);
      if (owner.size() > kLongestOwner) return;
      // The constant can also be named as `Owner::name`.
      add({qualified_names_.emplace_back(qualified_name(owner, variable->name)), nullptr}, value);
    }
  };
  for (const Expression declaration : scope.declarations)
    add_statement(nullptr, declaration, outline.guards());
  for (const auto& [name, function] : scope.functions) {
    if (own_class != nullptr) classes_[&function] = own_class;
    const std::size_t conditions = outline.conditions_over(function.head);
    // A parameter has no value here, but it hides a constant of its name.
    for (const Expression parameter : function.parameters.items()) {
      if (const auto variable = variable_in(parameter)) add({variable->name, &function}, {});
    }
    for (const CppStatement& each : function.body)
      add_statement(&function, each.tokens, conditions);
  }
}

/// Drops the value of each variable that is not `const`, unless all of its uses only read it:
/// `types.size()`, or as a method's one argument, `.DataType(types)`.
void CppConstants::forget_what_may_change(Expression tokens) {
  constexpr std::array<std::string_view, 4> kReadingMethods = {"size", "empty", "cbegin", "cend"};
  if (variables_.empty()) return;
  // `starts` has the place from which each name may mean one of the variables. A token is a view
  // into the file's text, so its address is its position. The place is the first declaration, or
  // for a member the start of the file, since a member can be used before it is declared.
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
    // This matches `.Method(name)`. `other.swap(name)` looks the same, but changes its argument.
    const bool is_argument = tokens[at - 3] == "." && tokens[at - 1] == "(" &&
                             tokens[at + 1] == ")" && tokens[at - 2] != "swap";
    const bool is_only_read = tokens[at + 1] == "." && contains(kReadingMethods, tokens[at + 2]);
    if (!is_argument && !is_only_read && !contains_sorted(declared_names_, tokens[at].data()))
      unchanged.erase(tokens[at]);
  }
  for (const Key& key : variables_) {
    if (unchanged.count(key.first) == 0) values_[key] = {};
  }
}

}  // namespace optype_collector::internal
