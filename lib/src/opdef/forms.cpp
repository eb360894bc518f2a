#include "opdef/forms.h"

#include "cpp/expression.h"
#include "cpp/words.h"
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
  // The level stands before `LOG` in `ERROR_LOG`, and after it in the other forms.
  if (after.empty()) return at == 0 || contains(kLevels, name.substr(0, at - 1));
  if (after.front() == '_') after.remove_prefix(1);
  return contains(kLevels, take_until(after, '_'));
}

}  // namespace

WordRole role_of(std::string_view word) {
  if (const auto* form = first_where(kWordForms, [&](auto& each) { return each.text == word; }))
    return form->role;
  return starts_with(word, kRegistrationStart) ? WordRole::registration : WordRole::none;
}

Effect effect_of(std::string_view method) {
  const auto* form = first_where(kMethodForms, [&](auto& each) { return each.name == method; });
  return form != nullptr ? form->effect : Effect::unknown;
}

bool is_harmless_call(std::string_view name) {
  constexpr std::string_view kWords =
      "if for while switch catch return break continue sizeof assert static_assert printf fprintf "
      "snprintf puts memset memcpy sort stable_sort reverse fill fill_n copy transform for_each "
      "swap iota";
  return has_word(kWords, name) || is_logging_macro(name);
}

bool is_own_include(const Directive& directive) {
  return directive.word == "include" && is_string_literal(directive.name) &&
         !starts_with(directive.name.substr(1), kOpDefHeaders);
}

}  // namespace optype_collector::internal
