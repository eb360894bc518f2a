#include "formats/macro_defences.h"

#include <fmt/format.h>

#include <array>
#include <set>
#include <tuple>

#include "formats/cpp_header.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using WrapperForm = Wrapper::Form;

constexpr std::size_t kLongestCall = 256;  ///< in tokens
constexpr std::string_view kOpAdd = "OP_ADD";
constexpr std::string_view kApiEnding = "GetWorkspaceSize";
constexpr std::string_view kApiResult = "aclnnStatus";
constexpr std::string_view kRegistration = "IMPL_OP";
constexpr std::string_view kAddConfig = "REGISTER_OP_AICORE_CONFIG";
constexpr const char* kWriteOpAddOut =
    "Write OP_ADD(Name) out. Or --exclude the file, and give each operator with --name.";
constexpr const char* kWriteApiOut =
    "Write the definition out. Or --exclude the file, and give each API with --name.";

bool has_op_def(std::string_view text) {
  constexpr std::array<std::string_view, 3> kSigns = {"OpDef", "register/op_def", "namespace ops"};
  return any(kSigns, [&](std::string_view sign) { return find_text(text, sign) < text.size(); });
}

/// Goes by whole parts of the name, since CANN's own `IMPL_OP_DEFAULT` defines no operator.
bool sounds_like_wrapper(std::string_view word) {
  if (word.find("DEF") == std::string_view::npos && !ends_with(word, "_OP_ADD")) return false;
  const std::vector<std::string_view> parts = split(word, '_');
  const auto has = [&](std::string_view part) { return contains(parts, part); };
  return has("OPDEF") || (has("OP") && (has("DEF") || has("DEFINE") || has("ADD")));
}

bool is_whole_argument(Expression tokens, std::size_t at) {
  return (tokens[at - 1] == "(" || tokens[at - 1] == ",") &&
         (tokens[at + 1] == ")" || tokens[at + 1] == ",");
}

/// The macro that has the token as one of its arguments; empty if none has.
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

/// Where the parentheses after a function's name end, also those of a macro that makes the name.
std::size_t end_of_head(Expression tokens, std::size_t name) {
  std::size_t at = name + 1;
  while (tokens[at] == "(") at = tokens.closer_of(at) + 1;
  return tokens[at] == "noexcept" ? at + 1 : at;
}

/// Whether the word stands where a definition can: in no function or class, and in no value.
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

std::optional<WrapperForm> op_add_form_of(Expression body) {
  std::optional<WrapperForm> form;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (body[at] != kOpAdd) continue;
    if (body[at + 1] == "(") return WrapperForm::calls_op_add;
    if (!macro_given(body, at).empty()) form = WrapperForm::passes_op_add;
    const bool stands_alone = at == 0 || body[at - 1] == ";" || body[at - 1] == "}";
    if (!form && at + 1 == body.size() && stands_alone) form = WrapperForm::is_op_add;
  }
  return form;
}

std::optional<WrapperForm> registration_form_of(Expression body) {
  if (contains(body, kAddConfig)) return WrapperForm::adds_config;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (starts_with(body[at], kRegistration) && body[at + 1] == "(" && is_identifier(body[at + 2]))
      return WrapperForm::registers;
  }
  return std::nullopt;
}

/// With `parameters`, it looks for a function that one of them names, and otherwise for an API's.
std::optional<WrapperForm> api_form_of(Expression body, Expression parameters = {}) {
  std::optional<WrapperForm> form;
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
    if (body[end] == "{" && body[end - 2] != kApiEnding) return WrapperForm::defines_api;
    if (end == body.size()) form = WrapperForm::names_api;
  }
  return form;
}

/// The first tokens of the arguments of the macro at `at`.
Expression arguments_of(Expression tokens, std::size_t at) {
  return tokens[at + 1] == "(" ? tokens.between(at + 1, at + kLongestCall).inside(0) : Expression();
}

/// The file's classes that derive from `OpDef`, also through each other.
std::set<std::string_view> op_def_classes(const CppOutline& outline) {
  std::multimap<std::string_view, std::string_view> derived;
  for (const auto& [name, scope] : outline.classes()) {
    for (const std::string_view base : scope.bases) derived.emplace(base, name);
  }
  std::set<std::string_view> found;
  for (std::vector<std::string_view> pending = {"OpDef"}; !pending.empty();) {
    auto [each, last] = derived.equal_range(pending.back());
    for (pending.pop_back(); each != last; ++each) {
      if (found.insert(each->second).second) pending.push_back(each->second);
    }
  }
  return found;
}

/// CANN's macros that are given an operator's name, and hide nothing.
bool is_known_macro(std::string_view name) {
  return name == kOpAdd || name == kAddConfig || name == "REG_OP" ||
         name == "REGISTER_TILING_DATA_CLASS" || starts_with(name, kRegistration);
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
  if (wrapper.form == WrapperForm::registers) return !any(arguments_of(tokens, at), is_own);
  if (wrapper.form == WrapperForm::defines_api || wrapper.form == WrapperForm::adds_config)
    return true;
  if (wrapper.form == WrapperForm::names_api) return tokens[end_of_head(tokens, at)] == "{";
  const bool is_outer = outline != nullptr && is_outermost(*outline, tokens[at]);
  if (wrapper.form == WrapperForm::calls_op_add) return is_suspect || is_outer;
  if (!is_suspect || (outline != nullptr && !is_outer)) return false;
  return wrapper.form == WrapperForm::passes_op_add || tokens[at + 1] == "(" ||
         !macro_given(tokens, at).empty() || (outline == nullptr && at + 1 == tokens.size());
}

/// The token that uses the wrapper, or the name of another macro that does; empty if none.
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

HiddenDefinition hidden_by(const Wrapper& wrapper, std::uint32_t line) {
  if (wrapper.form == WrapperForm::defines_api || wrapper.form == WrapperForm::names_api) {
    return {line, fmt::format("The macro {} defines an API, which was not checked", wrapper.name),
            kWriteApiOut};
  }
  if (wrapper.form == WrapperForm::registers || wrapper.form == WrapperForm::adds_config) {
    return {
        line,
        fmt::format("The macro {} wraps {}, so what it registers was not checked", wrapper.name,
                    wrapper.form == WrapperForm::registers ? "an IMPL_OP macro" : kAddConfig),
        "Write the registration out. Or --exclude the file, and give each operator with --name."};
  }
  return {
      line,
      fmt::format("The macro {} wraps OP_ADD, so the operators that it defines were not checked",
                  wrapper.name),
      kWriteOpAddOut};
}

}  // namespace

void merge(MacroFacts& facts, const MacroFacts& more) {
  append(facts.wrappers, more.wrappers);
  append(facts.defined, more.defined);
  append(facts.operators, more.operators);
  facts.has_own_op_add_macro = facts.has_own_op_add_macro || more.has_own_op_add_macro;
  facts.has_own_op_add = facts.has_own_op_add || more.has_own_op_add;
}

bool MacroWatch::wants(std::string_view word) const {
  if (word == kApiResult) return true;  // It leads to the macros that define functions.
  if (word == "OpDef") {
    const std::string_view before = code_before(text_, word);
    return ends_with(before, "public") || ends_with(before, ":");
  }
  if (!ends_with(word, kApiEnding)) return sounds_like_wrapper(word);
  const std::string_view before = text_before(text_, word);
  return ends_with(before, "#") || (word == kApiEnding && ends_with(before, ","));
}

void MacroWatch::see_word(std::string_view word, CppTokens tokens) {
  if (word == "OpDef") has_seen_op_def_base_ = true;
  if (word == "OpDef" || word == kApiResult) return;
  const std::string_view next = tokens.next();
  if (word == kApiEnding) {
    // `aclnnStatus JOIN(aclnnFoo, GetWorkspaceSize)(…) {`
    if (next == ")" && tokens.next() == "(" && read_parenthesized(tokens) && tokens.next() == "{")
      add(word, {0, "A macro makes the name of an API, so that API was not checked", kWriteApiOut});
    return;
  }
  const std::string_view before = text_before(text_, word);
  const bool is_passed =
      (next == ")" || next == ",") && (ends_with(before, "(") || ends_with(before, ","));
  // When PATH is only a part of a project, the header that defines a wrapper may lie outside it.
  if (next != "(" && !(is_passed && word.find("DEF") != std::string_view::npos)) return;
  add(word,
      {0,
       fmt::format("The macro {} seems to define an operator, but its #define was not found", word),
       "Check a folder that holds its header too, or --exclude the file.", std::string(word)});
}

void MacroWatch::see_macros(const std::vector<Macro>& macros) {
  for (const Macro& macro : macros) {
    if (sounds_like_wrapper(macro.name)) facts_.defined.emplace_back(macro.name);
    const auto mentions = [&](std::string_view piece) {
      return macro.body.find(piece) != std::string_view::npos;
    };
    if (macro.name == kOpAdd) {
      if (mentions("OpDef")) continue;  // A copy of CANN's.
      facts_.has_own_op_add = true;
      facts_.has_own_op_add_macro = facts_.has_own_op_add_macro || takes_arguments(macro);
      continue;
    }
    const bool may_define_api = mentions(kApiEnding) && mentions("acl");
    // CANN's own macros wrap each other, and their uses are read.
    const bool may_register =
        (mentions(kRegistration) || mentions(kAddConfig)) && !is_known_macro(macro.name);
    if (!mentions(kOpAdd) && !may_define_api && !may_register && !mentions(kApiResult)) continue;
    const std::vector<std::string_view> tokens = CppTokens::of_body(macro);
    Expression body(tokens);
    const Expression parameters =
        takes_arguments(macro) ? body.between(0, kLongestCall).inside(0) : Expression();
    if (takes_arguments(macro)) body = body.from(body.closer_of(0) + 1);
    for (const auto form : {op_add_form_of(body), may_define_api ? api_form_of(body) : std::nullopt,
                            may_register ? registration_form_of(body) : std::nullopt}) {
      if (form) facts_.wrappers.push_back({std::string(macro.name), *form, speaks_of_op_def()});
    }
    if (const auto form = parameters.empty() ? std::nullopt : api_form_of(body, parameters))
      facts_.wrappers.push_back({std::string(macro.name), *form, speaks_of_op_def(), true});
  }
}

void MacroWatch::see_classes(const CppOutline& outline) {
  const std::set<std::string_view> classes = op_def_classes(outline);
  for (Expression rest : outline.outside().declarations) {
    // A macro's call may need no semicolon, so several can start one statement.
    for (; is_identifier(rest[0]) && rest[1] == "("; rest = rest.from(rest.closer_of(1) + 1)) {
      if (is_known_macro(rest[0])) continue;
      for (const Expression argument : rest.inside(1).items()) {
        const std::string name(argument.name());
        if (classes.count(name) == 0) continue;
        add(rest[0], {0,
                      fmt::format("The macro {} is given the OpDef class {}, which has no OP_ADD "
                                  "and was not checked",
                                  rest[0], name),
                      kWriteOpAddOut, "", false, name});
      }
    }
  }
}

bool MacroWatch::is_plain_op_add(std::string_view word, CppTokens tokens,
                                 const CppOutline& outline) {
  const Expression all = outline.tokens();
  const auto is_before = [&](std::string_view token) { return token.data() < word.data(); };
  const auto at = static_cast<std::size_t>(std::partition_point(all.begin(), all.end(), is_before) -
                                           all.begin());
  const bool is_outer = is_outermost(outline, word);
  if (const std::string_view next = tokens.next(); next != "(") {
    const std::string_view macro = outline.is_whole() ? macro_given(all, at) : "here";
    if (macro.empty() || (next != ")" && next != ",")) {
      facts_.has_own_op_add = true;
    } else if (is_outer) {
      add(word, {0, fmt::format("The macro {} is given OP_ADD", macro),
                 "Write each OP_ADD(Name) out.", "", !speaks_of_op_def()});
    }
    return false;
  }
  const std::string_view argument = tokens.next();
  const std::string_view after = tokens.next();
  const bool starts_statement = all[at - 1] == ";" || all[at - 1] == "{" || all[at - 1] == "}";
  // Arithmetic by this name takes two arguments, and stands in a function or a value.
  if (!is_identifier(argument) ||
      !(is_outer || (starts_statement && after == ")") || speaks_of_op_def())) {
    return false;
  }
  if (after == "(" || after == "::") {
    add(word, {0, "An OP_ADD does not have a plain name",
               "Write the name out, as in OP_ADD(MyOperator)."});
  }
  return after == ")" || after == ",";
}

void MacroWatch::finish(bool has_definitions) {
  if (hidden_.empty()) return;
  const bool is_set_up = find_text(text_, "register/op_def") != std::string_view::npos;
  remove_where(hidden_, [&](const HiddenDefinition& each) {
    const std::string& macro = each.unless_defined;
    return !macro.empty() && (!is_set_up || (has_definitions && !ends_with(macro, "_OP_ADD")));
  });
}

bool MacroWatch::speaks_of_op_def() const {
  if (!speaks_of_op_def_) speaks_of_op_def_ = has_op_def(text_);
  return *speaks_of_op_def_;
}

void MacroWatch::add(std::string_view word, HiddenDefinition hidden) {
  hidden.line = lines_.line_of(word);
  hidden_.push_back(std::move(hidden));
}

MacroDefences::MacroDefences(MacroFacts project) : project_(std::move(project)) {
  std::vector<Wrapper>& wrappers = project_.wrappers;
  const auto key = [](const Wrapper& each) {
    return std::tie(each.name, each.form, each.is_beside_op_def, each.takes_api_name);
  };
  std::sort(wrappers.begin(), wrappers.end(),
            [&](const Wrapper& left, const Wrapper& right) { return key(left) < key(right); });
  wrappers.erase(std::unique(wrappers.begin(), wrappers.end(),
                             [&](const Wrapper& left, const Wrapper& right) {
                               return key(left) == key(right);
                             }),
                 wrappers.end());
  sort_unique(project_.defined);
  sort_unique(project_.operators);
}

std::optional<InputError> MacroDefences::passed_limit() const {
  constexpr std::size_t kMostWrappers = 64;
  if (project_.wrappers.size() <= kMostWrappers) return std::nullopt;
  return count_limit("macros that wrap OP_ADD", kMostWrappers);
}

const HiddenDefinition* MacroDefences::first_of(const std::vector<HiddenDefinition>& places) const {
  for (const HiddenDefinition& place : places) {
    if (!contains_sorted(project_.defined, place.unless_defined) &&
        !contains_sorted(project_.operators, place.unless_operator) &&
        !(place.unless_own_op_add && project_.has_own_op_add)) {
      return &place;
    }
  }
  return nullptr;
}

bool MacroDefences::may_be_used_in(const WordSketch& words) const {
  return any(project_.wrappers, [&](const Wrapper& each) { return words.may_have(each.name); });
}

std::optional<HiddenDefinition> MacroDefences::find_use(std::string_view text) const {
  std::string joined;
  text = join_split_words(text, joined);
  std::optional<CppOutline> outline;
  for (const Wrapper& wrapper : project_.wrappers) {
    if (!has_word(text, wrapper.name)) continue;
    if (!outline) outline.emplace(text);
    const bool has_own = wrapper.form == WrapperForm::calls_op_add ? project_.has_own_op_add_macro
                                                                   : project_.has_own_op_add;
    const std::string_view use =
        outline->is_whole()
            ? first_use(wrapper, *outline, !has_own || wrapper.is_beside_op_def || has_op_def(text),
                        project_.operators)
            : text.substr(text.find(wrapper.name));
    if (!use.empty()) return hidden_by(wrapper, CppTokens::of_part(text).line_of(use));
  }
  return std::nullopt;
}

}  // namespace optype_collector::internal
