#include "opdef/macro_wrappers.h"

#include "cpp/words.h"
#include "opdef/cpp_header.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::string_view kRegistration = "IMPL_OP";

bool is_whole_argument(Expression tokens, std::size_t at) {
  return (tokens[at - 1] == "(" || tokens[at - 1] == ",") &&
         (tokens[at + 1] == ")" || tokens[at + 1] == ",");
}

/// Where the parentheses after a function's name end, also those of a macro that makes the name.
std::size_t end_of_head(Expression tokens, std::size_t name) {
  std::size_t at = name + 1;
  while (tokens[at] == "(") at = tokens.closer_of(at) + 1;
  return tokens[at] == "noexcept" ? at + 1 : at;
}

std::optional<Wrapper::Form> op_add_form_of(Expression body) {
  std::optional<Wrapper::Form> form;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (body[at] != kOpAdd) continue;
    if (body[at + 1] == "(") return Wrapper::Form::calls_op_add;
    if (!macro_given(body, at).empty()) form = Wrapper::Form::passes_op_add;
    const bool stands_alone = at == 0 || body[at - 1] == ";" || body[at - 1] == "}";
    if (!form && at + 1 == body.size() && stands_alone) form = Wrapper::Form::is_op_add;
  }
  return form;
}

std::optional<Wrapper::Form> registration_form_of(Expression body) {
  if (contains(body, kAddConfig)) return Wrapper::Form::adds_config;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (starts_with(body[at], kRegistration) && body[at + 1] == "(" && is_identifier(body[at + 2]))
      return Wrapper::Form::registers;
  }
  return std::nullopt;
}

/// With `parameters`, it looks for a function that one of them names, and otherwise for an API's.
std::optional<Wrapper::Form> api_form_of(Expression body, Expression parameters = {}) {
  std::optional<Wrapper::Form> form;
  bool is_static = false;
  bool is_inner = false;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (body[at] == ";" || body[at] == "}") is_static = is_inner = false;
    is_static = is_static || body[at] == "static";
    is_inner = is_inner || starts_with(body[at], "aclnnInner");
    const bool ends_name = body[at] == kApiEnding && body[at + 1] == ")";
    const bool is_name = parameters.empty()
                             ? ends_with(body[at], kApiEnding) &&
                                   (ends_name || body[at - 1] == "#" || api_name_in(body[at]))
                             : body[at - 1] == kApiResult && contains(parameters, body[at]);
    if (!is_name || is_static || is_inner) continue;
    const std::size_t end = end_of_head(body, ends_name ? at + 1 : at);
    if (body[end] == "{" && body[end - 2] != kApiEnding) return Wrapper::Form::defines_api;
    if (end == body.size()) form = Wrapper::Form::names_api;
  }
  return form;
}

/// `is_suspect` is false where all the signs say that the project's own `OP_ADD` is meant.
/// `outline` is null in the body of a macro.
bool is_use(const Wrapper& wrapper, Expression tokens, std::size_t at, const CppOutline* outline,
            bool is_suspect, const std::vector<std::string>& operators) {
  const auto is_api = [](std::string_view token) {
    return ends_with(token, kApiEnding) && !starts_with(token, "aclnnInner");
  };
  const auto is_own = [&](std::string_view token) { return contains_sorted(operators, token); };
  if (wrapper.takes_api_name && !any(arguments_of(tokens, at), is_api)) return false;
  if (wrapper.form == Wrapper::Form::registers) return !any(arguments_of(tokens, at), is_own);
  if (wrapper.form == Wrapper::Form::defines_api || wrapper.form == Wrapper::Form::adds_config)
    return true;
  if (wrapper.form == Wrapper::Form::names_api) return tokens[end_of_head(tokens, at)] == "{";
  const bool is_outer = outline != nullptr && is_outermost(*outline, tokens[at]);
  if (wrapper.form == Wrapper::Form::calls_op_add) return is_suspect || is_outer;
  if (!is_suspect || (outline != nullptr && !is_outer)) return false;
  return wrapper.form == Wrapper::Form::passes_op_add || tokens[at + 1] == "(" ||
         !macro_given(tokens, at).empty() || (outline == nullptr && at + 1 == tokens.size());
}

}  // namespace

std::vector<Wrapper> wrappers_of(const Macro& macro) {
  const bool may_define_api = mentions(macro, kApiEnding) && mentions(macro, "acl");
  // CANN's own macros wrap each other, and their uses are read.
  const bool may_register = (mentions(macro, kRegistration) || mentions(macro, kAddConfig)) &&
                            !is_known_macro(macro.name);
  if (!mentions(macro, kOpAdd) && !may_define_api && !may_register && !mentions(macro, kApiResult))
    return {};
  const std::vector<std::string_view> tokens = CppTokens::of_body(macro);
  Expression body(tokens);
  const Expression parameters =
      takes_arguments(macro) ? body.between(0, kLongestCall).inside(0) : Expression();
  if (takes_arguments(macro)) body = body.from(body.closer_of(0) + 1);
  std::vector<Wrapper> wrappers;
  for (const auto form : {op_add_form_of(body), may_define_api ? api_form_of(body) : std::nullopt,
                          may_register ? registration_form_of(body) : std::nullopt}) {
    if (form) wrappers.push_back({std::string(macro.name), *form});
  }
  if (const auto form = parameters.empty() ? std::nullopt : api_form_of(body, parameters))
    wrappers.push_back({std::string(macro.name), *form, false, true});
  return wrappers;
}

bool is_known_macro(std::string_view name) {
  return name == kOpAdd || name == kAddConfig || name == "REG_OP" ||
         name == "REGISTER_TILING_DATA_CLASS" || starts_with(name, kRegistration);
}

std::string_view macro_given(Expression tokens, std::size_t at) {
  if (!is_whole_argument(tokens, at)) return {};
  int depth = 0;
  for (std::size_t back = 1; back <= std::min(at, kLongestCall); ++back) {
    const std::string_view token = tokens[at - back];
    depth += token == ")" || token == "}" ? 1 : token == "(" || token == "{" ? -1 : 0;
    if (depth >= 0) continue;
    const std::string_view callee = tokens[at - back - 1];
    return token == "(" && is_identifier(callee) ? callee : std::string_view();
  }
  return {};
}

bool is_outermost(const CppOutline& outline, std::string_view word) {
  constexpr std::size_t kNearby = 64;
  if (!outline.is_balanced()) return true;
  const std::vector<Expression>& outer = outline.outside().declarations;
  const auto is_before = [&](std::string_view token) { return token.data() < word.data(); };
  const auto statement = std::partition_point(
      outer.begin(), outer.end(), [&](Expression each) { return is_before(each.back()); });
  if (statement == outer.end() || word.data() < (*statement)[0].data()) return false;
  const auto at = static_cast<std::size_t>(
      std::partition_point(statement->begin(), statement->end(), is_before) - statement->begin());
  const Expression before = statement->between(at - std::min(at, kNearby), at);
  // After a call, an `=` belongs to the arguments of a macro that needs no semicolon.
  return before.back() == ")" || (!contains(before, "=") && !contains(before, "enum"));
}

std::string_view first_use(const Wrapper& wrapper, const CppOutline& outline, bool is_suspect,
                           const std::vector<std::string>& operators) {
  const auto use_in = [&](Expression tokens, const CppOutline* around) {
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      if (tokens[at] == wrapper.name && is_use(wrapper, tokens, at, around, is_suspect, operators))
        return tokens[at];
    }
    return std::string_view();
  };
  if (const std::string_view use = use_in(outline.tokens(), &outline); !use.empty()) return use;
  for (const Macro& other : outline.macros()) {
    if (other.name == wrapper.name || !has_word(other.body, wrapper.name)) continue;
    if (!use_in(Expression(CppTokens::of_body(other)), nullptr).empty()) return other.name;
  }
  return {};
}

}  // namespace optype_collector::internal
