#include "opdef/macro_defences.h"

#include <fmt/format.h>

#include <array>
#include <set>
#include <tuple>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using WrapperForm = Wrapper::Form;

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
       "Check a folder that holds its header too, or --exclude the file.", std::string(word), false,
       "", true});
}

bool MacroWatch::may_head_api(std::string_view word, CppTokens tokens) {
  constexpr std::size_t kLongestHead = 1024;  ///< in tokens
  const std::string_view name = word.substr(std::string_view("aclnn").size());
  if (!is_upper(name[0])) return false;
  // `read_parenthesized` would give up at an `#if` among the parameters.
  std::size_t depth = 1;
  for (std::size_t count = 1; count <= kLongestHead; ++count) {
    const std::string_view token = tokens.next();
    if (token.empty() || token == ";" || (count == 1 && token != "," && token != ")")) break;
    if (depth == 0 && token != "(") return token == "{";
    depth = token == "(" ? depth + 1 : token == ")" ? depth - 1 : depth;
    // Two names and a body make a test or a module, as in `TEST(aclnnFoo, works) {`.
    if (depth == 0 && count == 3 && !ends_with(word, kApiEnding)) break;
  }
  return false;
}

void MacroWatch::see_api_argument(std::string_view word, const CppOutline& outline) {
  if (!is_outermost(outline, word)) return;
  const std::string macro(callee_before(text_, word));
  add(word,
      {0,
       fmt::format("The macro {} seems to define the API {}, which was not checked", macro, word),
       kWriteApiOut, macro});
}

void MacroWatch::see_macros(const std::vector<Macro>& macros) {
  for (const Macro& macro : macros) {
    if (sounds_like_wrapper(macro.name) || mentions(macro, kApiEnding) ||
        mentions(macro, kApiResult))
      facts_.defined.emplace_back(macro.name);
    if (macro.name == kOpAdd) {
      if (mentions(macro, "OpDef")) continue;  // A copy of CANN's.
      facts_.has_own_op_add = true;
      facts_.has_own_op_add_macro = facts_.has_own_op_add_macro || takes_arguments(macro);
      continue;
    }
    for (Wrapper& wrapper : wrappers_of(macro)) {
      wrapper.is_beside_op_def = speaks_of_op_def();
      facts_.wrappers.push_back(std::move(wrapper));
    }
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
    return each.is_by_sound &&
           (!is_set_up || (has_definitions && !ends_with(each.unless_defined, "_OP_ADD")));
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
