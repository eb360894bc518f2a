#include "opdef/written_calls.h"

#include <array>

#include "cpp/constants.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// `handles` are the names that stand for the class or its `AICore()`.
void add_calls(Expression statement, const std::set<std::string_view>& handles,
               WrittenCalls& calls) {
  std::vector<std::string_view> callees;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    const char c = statement[at].front();
    if (c != ',' && c != '(' && c != ')' && c != '{' && c != '}') continue;
    const std::string_view before = statement[at - 1];
    if ((c == ',' || c == ')' || c == '}') && !callees.empty()) {
      const auto is_class = [&] {
        return before == ")" ? statement[at - 3] == "AICore" : handles.count(before) != 0;
      };
      if (is_identifier(callees.back()) && is_class()) calls.helpers.insert(callees.back());
      if (c != ',') callees.pop_back();
    }
    if (c == '(' || c == '{') callees.push_back(before);
    if (c != '(') continue;
    calls.may_use_ai_core = calls.may_use_ai_core || before == "AICore";
    calls.uses_ai_cpu = calls.uses_ai_cpu || before == "AICPU";
    calls.may_set_tiling = calls.may_set_tiling || before == "SetTiling";
    if (before != "AddConfig") continue;
    const std::string_view soc = statement[at + 1];
    if (soc.size() > 2 && is_string_literal(soc) &&
        (statement[at + 2] == ")" || statement[at + 2] == ",")) {
      calls.socs.insert(soc.substr(1, soc.size() - 2));
    } else {
      calls.may_add_any_soc = true;
    }
  }
}

void merge_calls(const WrittenCalls& more, WrittenCalls& all) {
  all.socs.insert(more.socs.begin(), more.socs.end());
  all.may_add_any_soc = all.may_add_any_soc || more.may_add_any_soc;
  all.may_use_ai_core = all.may_use_ai_core || more.may_use_ai_core;
  all.uses_ai_cpu = all.uses_ai_cpu || more.uses_ai_cpu;
  all.may_set_tiling = all.may_set_tiling || more.may_set_tiling;
}

bool is_op_def_method(std::string_view name) {
  constexpr std::array<std::string_view, 10> kMethods = {
      "Input",   "Output", "Attr",    "AICore",          "AICPU",
      "HostCPU", "MC2",    "Comment", "FormatMatchMode", "EnableFallBack"};
  return contains(kMethods, name) || starts_with(name, "SetInfer");
}

/// Whether a statement starts here, also within a branch or a lambda.
bool starts_statement(Expression statement, std::size_t at) {
  constexpr std::array<std::string_view, 5> kBefore = {")", ";", "}", "else", "do"};
  const std::string_view before = statement[at - 1];
  if (before == ":") return statement[0] == "case" || statement[0] == "default";
  if (before == "{") return statement[at - 2] == ")" || statement[at - 2] == "]";
  // What follows a cast is a value.
  const bool is_cast = before == ")" && statement[at - 3] == "(" && statement[at - 2] != "void" &&
                       !is_identifier(statement[at - 4]);
  return at == 0 || (contains(kBefore, before) && !is_cast);
}

}  // namespace

WrittenCalls WrittenCallFinder::calls_reaching(const CppScope& op_class) {
  WrittenCalls all;
  bool has_unseen_part = false;
  std::vector<const CppScope*> classes = {&op_class};
  std::vector<std::string_view> helpers;
  std::set<const CppScope*> met;
  count_.add(op_class.functions.size());
  const auto add = [&](const WrittenCalls& calls, const CppScope& scope) {
    count_.add(1 + calls.socs.size() + calls.helpers.size() + scope.bases.size());
    merge_calls(calls, all);
    all.has_unseen_code = all.has_unseen_code || calls.has_unseen_code;
    for (const std::string_view helper : calls.helpers) {
      const bool is_member = &scope != &outline_.outside() && scope.functions.count(helper) != 0;
      if (!is_member && all.helpers.insert(helper).second) helpers.push_back(helper);
    }
  };
  while (!classes.empty()) {
    const CppScope* scope = classes.back();
    classes.pop_back();
    has_unseen_part = has_unseen_part || scope == nullptr;
    if (scope == nullptr || !met.insert(scope).second) continue;
    add(calls_in(*scope), *scope);
    for (const std::string_view base : scope->bases) {
      if (base != "OpDef") classes.push_back(outline_.find_class(base));
    }
  }
  const CppScope& outside = outline_.outside();
  while (!helpers.empty()) {
    const std::string_view helper = helpers.back();
    helpers.pop_back();
    if (outside.functions.find(helper) == outside.functions.end()) {
      has_unseen_part = has_unseen_part || !macros_.is_harmless(helper);
      continue;
    }
    add(calls_of_helper(helper), outside);
    // A helper can hand the class on in ways that we do not follow, so every function counts.
    if (!met.insert(&outside).second) continue;
    count_.add(calls_in(outside).socs.size());
    merge_calls(calls_in(outside), all);
  }
  if (has_unseen_part || all.has_unseen_code)
    all.may_add_any_soc = all.may_use_ai_core = all.may_set_tiling = true;
  return all;
}

const WrittenCalls& WrittenCallFinder::calls_in(const CppScope& scope) {
  const auto [slot, is_new] = by_scope_.try_emplace(&scope);
  WrittenCalls& calls = slot->second;
  if (!is_new) return calls;
  const Names handles = {"this"};
  if (&scope == &outline_.outside()) {
    for_each_statement(scope, [&](Expression each) { add_calls(each, handles, calls); });
    return calls;
  }
  calls.has_unseen_code = scope.has_include;
  Names members;
  for (const Expression each : scope.declarations) {
    add_calls(each, handles, calls);
    const std::size_t opener = each.find("(");
    if (opener < each.find("=")) members.insert(each[opener - 1]);
    const bool is_macro = is_macro_name(each[0]) || macros_.is_defined(each[0]);
    if (is_macro && !macros_.is_harmless(each[0])) calls.has_unseen_code = true;
    // Its constructor is in another file.
    if (outline_.find_class(each[opener - 1]) == &scope && each[opener - 2] != "~" &&
        !contains(each, "=") && scope.functions.find(each[opener - 1]) == scope.functions.end()) {
      calls.has_unseen_code = true;
    }
  }
  for (const auto& [name, function] : scope.functions)
    add_function(function, scope, members, calls);
  return calls;
}

const WrittenCalls& WrittenCallFinder::calls_of_helper(std::string_view name) {
  const auto [slot, is_new] = by_helper_.try_emplace(name);
  if (!is_new) return slot->second;
  const auto [first, last] = outline_.outside().functions.equal_range(name);
  for (auto each = first; each != last; ++each)
    add_function(each->second, outline_.outside(), {}, slot->second);
  return slot->second;
}

void WrittenCallFinder::add_function(const CppFunction& function, const CppScope& scope,
                                     const Names& members, WrittenCalls& calls) const {
  Locals locals;
  const auto declare = [&](Expression declaration) {
    const std::optional<CppVariable> variable = variable_in(declaration);
    if (!variable) return;
    if (contains(variable->value, "[")) locals.lambdas.insert(variable->name);
    if (any(variable->value, is_op_def_method)) locals.parts.insert(variable->name);
    if (contains(variable->type, "OpDef") || contains(variable->type, "OpAICoreDef") ||
        variable->value.back() == "this") {
      locals.handles.insert(variable->name);
    }
  };
  for (const Expression parameter : function.parameters.items()) declare(parameter);
  calls.has_unseen_code = calls.has_unseen_code || function.has_include;
  for (const CppStatement& each : function.body) {
    declare(each.tokens);
    add_calls(each.tokens, locals.handles, calls);
    for (std::size_t at = 0; at < each.tokens.size() && !calls.has_unseen_code; ++at)
      calls.has_unseen_code = is_unseen_at(each.tokens, at, scope, members, locals);
  }
}

/// `members` are the functions that the class declares.
bool WrittenCallFinder::is_unseen_at(Expression statement, std::size_t at, const CppScope& scope,
                                     const Names& members, const Locals& locals) const {
  const std::string_view word = statement[at];
  if (!is_word_character(word.front())) return false;
  if (macros_.touches_op_def(word)) return true;
  const char next = at + 1 == statement.size() ? ';' : statement[at + 1].front();
  const bool is_call = next == '(';
  if (!is_call && at != 0 && next != ';') return false;
  const bool is_member = statement[at - 1] == "." || statement[at - 1] == "->";
  const bool is_own = is_member && (statement[at - 2] == "this" || statement[at - 3] == "this");
  const bool is_defined = macros_.is_defined(word);
  if (!is_defined && ((is_member && !is_own) || is_op_def_method(word))) return false;
  if (!is_identifier(word) || macros_.is_harmless(word)) return false;
  const bool is_first = starts_statement(statement, at);
  if (is_defined) return is_first || is_member;
  if (is_macro_name(word) && (is_first || is_own)) return true;
  if (!is_call || scope.functions.find(word) != scope.functions.end()) return false;
  if (members.count(word) != 0) return true;
  const auto& functions = outline_.outside().functions;
  if (!is_first || locals.lambdas.count(word) != 0 || functions.find(word) != functions.end())
    return false;
  // It may be a header's macro, whatever its case. What is given the class, a part or a config is
  // taken for a function, which changes only what it is given, unless a name comes first.
  if (is_string_literal(statement[at + 2])) return true;
  return !any(arguments_of(statement, at), [&](std::string_view token) {
    return locals.handles.count(token) != 0 || locals.parts.count(token) != 0 ||
           is_op_def_method(token) || is_config(token);
  });
}

bool WrittenCallFinder::is_config(std::string_view name) const {
  if (!configs_) {
    configs_.emplace();
    const Expression all = outline_.tokens();
    for (std::size_t at = 0; at < all.size(); ++at) {
      const std::string_view declared = all[at + (all[at + 1] == "&" ? 2 : 1)];
      if (all[at] == "OpAICoreConfig" && is_identifier(declared)) configs_->insert(declared);
    }
  }
  return configs_->count(name) != 0;
}

}  // namespace optype_collector::internal
