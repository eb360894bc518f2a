#include "opdef/macro_effects.h"

#include <array>
#include <map>

#include "cpp/expression.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// As `OP_LOGD`, `GELOGE`, `OPS_LOG_I` and `ERROR_LOG`, but not `LOG_SOFTMAX_INPUTS`.
bool is_logging_macro(std::string_view name) {
  constexpr std::array<std::string_view, 9> kLevels = {"D",    "I",    "W",       "E",    "DEBUG",
                                                       "INFO", "WARN", "WARNING", "ERROR"};
  const std::size_t at = name.find("LOG");
  if (at == std::string_view::npos) return false;
  std::string_view after = name.substr(at + 3);
  if (after.empty()) return at == 0 || contains(kLevels, name.substr(0, at - 1));
  if (after.front() == '_') after.remove_prefix(1);
  return contains(kLevels, take_until(after, '_'));
}

bool is_harmless_word(std::string_view word) {
  constexpr std::array<std::string_view, 11> kWords = {
      "if",     "for",           "while",  "switch",  "return", "catch",
      "assert", "static_assert", "sizeof", "fprintf", "printf"};
  return contains(kWords, word) || is_logging_macro(word);
}

bool is_op_def_word(std::string_view word) {
  constexpr std::array<std::string_view, 12> kWords = {
      "this",      "Input",     "Output",    "Attr",     "AICore",  "AICPU",
      "AddConfig", "SetTiling", "ParamType", "AttrType", "Version", "ValueDepend"};
  return contains(kWords, word);
}

/// Adds each macro that uses one of `names`, however indirectly.
void add_macro_users(const std::multimap<std::string_view, std::string_view>& users,
                     std::set<std::string_view>& names) {
  std::vector<std::string_view> pending(names.begin(), names.end());
  while (!pending.empty()) {
    const auto [first, last] = users.equal_range(pending.back());
    pending.pop_back();
    for (auto user = first; user != last; ++user) {
      if (names.insert(user->second).second) pending.push_back(user->second);
    }
  }
}

}  // namespace

MacroEffects::MacroEffects(const std::vector<Macro>& macros) {
  for (const Macro& macro : macros) defined_.insert(macro.name);
  std::multimap<std::string_view, std::string_view> users;
  for (const Macro& macro : macros) {
    const std::vector<std::string_view> tokens = CppTokens::of_body(macro);
    const Expression body(tokens);
    for (std::size_t at = 0; at < body.size(); ++at) {
      const std::string_view word = body[at];
      if (is_op_def_word(word)) touching_.insert(macro.name);
      if (is_defined(word)) {
        users.emplace(word, macro.name);
      } else if (is_identifier(word) && !is_harmless_word(word)) {
        // A name that ends the body may be another file's macro, or be given its arguments later.
        const bool is_last = body.from(at + 1).empty() || body[at + 1] == ";";
        const bool may_be_macro = is_macro_name(word) && word != "__VA_ARGS__";
        if (body[at + 1] == "(" || (is_last && (may_be_macro || !takes_arguments(macro))))
          calling_.insert(macro.name);
      }
    }
  }
  add_macro_users(users, touching_);
  add_macro_users(users, calling_);
}

bool MacroEffects::is_harmless(std::string_view name) const {
  return !touches_op_def(name) &&
         (is_harmless_word(name) || (is_defined(name) && calling_.count(name) == 0));
}

}  // namespace optype_collector::internal
