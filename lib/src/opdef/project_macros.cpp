#include "opdef/project_macros.h"

#include <utility>

#include "cpp/expander.h"
#include "cpp/expression.h"
#include "cpp/includes.h"
#include "cpp/tokens.h"
#include "cpp/words.h"
#include "model/spelling.h"
#include "opdef/forms.h"
#include "opdef/readings.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Whether it is a declaring macro of `kWordForms`. `role_of` also takes any other `IMPL_OP…`, but
/// that may be a project's wrapper.
bool is_canns_macro(std::string_view word) {
  return any(kWordForms, [&](const WordForm& each) {
    return each.role != WordRole::none && each.text == word;
  });
}

/// Whether a macro's text has a declaring macro or an API's name, or calls something that sounds
/// like a wrapper and that the project does not define.
bool is_wrapper_body(std::string_view text, const MacroIndex& index) {
  if (find_words_of_interest(text).empty()) return false;
  const std::vector<std::string_view> words = CppTokens::of_directive(text);
  const Expression body(words);
  for (std::size_t at = 0; at < body.size(); ++at) {
    // `x.GetWorkspaceSize` is a method, as tiling code has many of, and no API.
    const bool is_api =
        ends_with(body[at], kApiEnding) && body[at - 1] != "." && body[at - 1] != "->";
    if (is_api || role_of(body[at]) != WordRole::none ||
        (body[at + 1] == "(" && sounds_like_wrapper(body[at]) && index.count(body[at]) == 0))
      return true;
  }
  return false;
}

}  // namespace

ProjectMacros::ProjectMacros(const std::vector<const CppSource*>& sources) {
  for (const CppSource* source : sources) {
    for (const auto& [name, text] : source->macros) {
      // A name stays in the set only if every file that defines it is in a skipped folder, in
      // whatever order the files come.
      if (!source->is_in_skipped_folder) only_in_skipped_folders_.erase(name);
      if (source->is_in_skipped_folder && index_.count(name) == 0)
        only_in_skipped_folders_.insert(name);
      index_[name].push_back(text);
    }
  }
  for (auto& [name, texts] : index_) {
    sort_unique(texts);
    if (any(texts, [&](std::string_view text) { return is_wrapper_body(text, index_); }))
      wrappers_.insert(name);
  }
  for (const MethodForm& each : kMethodForms) {
    if (each.adds_names) name_adders_.insert(each.name);
  }
  // `OP_ADD` is in the set only so that `add_users` finds the macros that paste it together, as
  // `OP_ ## x` may. It is taken out again below.
  wrappers_.insert("OP_ADD");
  add_users(index_, wrappers_);
  add_users(index_, name_adders_);
  for (const WordForm& each : kWordForms) {
    // CANN's own macros are no wrappers, even where the project defines them.
    if (each.role != WordRole::none) wrappers_.erase(each.text);
  }
  // A wrapper in a file that nothing includes cannot be in force in another file.
  includable_ = index_;
  for (const std::string_view name : wrappers_) {
    includable_.erase(name);
    sketch_ |= sketch_of(name);
    // A file's sketch cannot show a wrapper whose name has no bit or is no word of interest. With
    // such a wrapper, no file can be ruled out by its sketch.
    if (sketch_of(name) == 0 || find_words_of_interest(name).empty()) is_sketch_whole_ = false;
  }
  for (const CppSource* source : sources) {
    for (const auto& [name, text] : source->macros) {
      if (!source->is_never_included && wrappers_.count(name) != 0)
        includable_[name].push_back(text);
    }
  }
  for (auto& [name, texts] : includable_) sort_unique(texts);
}

bool ProjectMacros::is_wrapper(std::string_view name, std::string_view text) const {
  // A null `text` asks whether any definition of the name is a wrapper. See `WrapperTest`.
  return wrappers_.count(name) != 0 &&
         (text.data() == nullptr || is_wrapper_body(text, index_) || uses_wrapper(text));
}

bool ProjectMacros::must_expand(const CppSource& plain) const {
  const auto is_macro = [&](std::string_view word) { return index_.count(word) != 0; };
  const auto is_named_by_macro = [&](const FileDeclaration& each) { return is_macro(each.name); };
  // A macro of the file, or of one of its headers, may change a signature.
  const bool has_details =
      !plain.definitions.empty() || !plain.prototypes.empty() || !plain.apis.empty();
  if (has_details && !plain.macros.empty()) return true;
  if (!plain.definitions.empty() && plain.has_includes) return true;
  if (any(plain.definitions, [](const auto& each) { return !each.is_seen_whole; })) return true;
  // A macro may declare a name.
  if (plain.passes_names || (!plain.lists.empty() && !wrappers_.empty())) return true;
  if (any(plain.hidden, [&](const HiddenName& each) { return is_macro(each.macro); })) return true;
  // What was read as a name may be a macro, as in `OP_ADD(Name)`.
  return any(plain.definitions,
             [&](const auto& each) { return is_named_by_macro(each.declaration); }) ||
         any(plain.configs, [&](const auto& each) { return is_macro(each.optype); }) ||
         any(plain.prototypes, is_named_by_macro) ||
         any(plain.graph_operators, is_named_by_macro) ||
         any(plain.registrations, is_named_by_macro);
}

bool ProjectMacros::uses_wrapper(std::string_view text) const {
  std::string joined;
  text = join_split_words(text, joined);
  return any(wrappers_, [&](std::string_view name) { return has_word(text, name); });
}

Bearing ProjectMacros::bearing_of(std::string_view word) const {
  if (is_canns_macro(word)) return Bearing::declares;
  if (wrappers_.count(word) != 0) return Bearing::needed;
  // This is any other `IMPL_OP…`. It comes after the wrappers, since a project may define one.
  if (role_of(word) != WordRole::none) return Bearing::declares;
  if (contains(kPrototypeClauses, word) || is_harmless_call(word) ||
      effect_of(word) != Effect::unknown)
    return Bearing::never_expanded;
  return name_adders_.count(word) != 0 || ends_with(word, kApiEnding) || sounds_like_wrapper(word)
             ? Bearing::needed
             : Bearing::none;
}

ProjectMacros::Readings ProjectMacros::read_each_way(const TranslationUnit& unit,
                                                     const std::vector<HiddenName>& hidden,
                                                     MacroSources sources) const {
  // A wrapper from a file that nothing includes is unlikely to be the one that is meant. It is
  // tried only if a use would otherwise stay unexpanded, and so fail the check.
  MacroChoices choices(
      unit, hidden.empty() ? includable_ : index_,
      [this](std::string_view word) { return bearing_of(word); }, sources);
  for (const HiddenName& each : hidden) choices.need(each.macro);
  std::size_t tokens_left = kMostExpandedTokens;
  CppSource source;
  for (std::size_t readings = 1;; ++readings) {
    Expansion expansion = expand(unit, choices, tokens_left);
    Expanded expanded{std::move(expansion.lines), choices.undecided()};
    for (const auto& [name, text] : expansion.uncalled) {
      if (is_wrapper(name, text)) expanded.wrappers.insert(name);
    }
    add_reading(source, read_cpp_source(expansion.text, expanded));
    if (expansion.failed_line != 0)
      source.hidden.push_back({expansion.failed_line, expansion.failed_macro, expansion.failure});
    // `varied` is a macro that has another definition in the next reading; empty if none is left.
    const std::string varied = choices.advance();
    if (varied.empty() || expansion.failed_line != 0) break;
    // Each further reading goes through the whole unit again, so that counts against the limit too.
    tokens_left -= std::min(tokens_left, unit.tokens.size());
    if (readings == kMostReadings) {
      // The combinations are too many. A cheaper way to vary them gets as many readings again.
      choices.vary_calls_apart();
      tokens_left = kMostExpandedTokens;
    } else if (readings == 2 * kMostReadings) {
      // No single use is at fault, so this is reported on line 1.
      source.hidden.push_back({1, varied, "and others have too many definitions between them"});
      break;
    }
  }
  return {std::move(source), choices.project_may_add_names()};
}

void ProjectMacros::add_names_from_project(const TranslationUnit& unit, CppSource& source) const {
  CppSource more = read_each_way(unit, source.hidden, MacroSources::unit_and_project).source;
  // The new reading reports anew each use that it could not expand. But a skipped folder may hold
  // a stub that expands to nothing, so its macro clears a use only by declaring a name there.
  std::set<std::uint32_t> declaring_lines;
  for (const NameOnLine& each : names_in(more)) declaring_lines.insert(each.line);
  remove_where(source.hidden, [&](const HiddenName& each) {
    return only_in_skipped_folders_.count(each.macro) == 0 || declaring_lines.count(each.line) != 0;
  });
  // Any file that is not included may be a stub, so its macros must not change a signature.
  add_only_names(source, std::move(more));
}

CppSource ProjectMacros::read(const CppFile& file, const CppSource& plain) const {
  // Only an operator's class needs the code of the headers.
  HeaderParts parts =
      plain.definitions.empty() ? HeaderParts::macros : HeaderParts::macros_and_code;
  while (true) {
    const TranslationUnit unit = read_unit(
        file, parts,
        [this](std::string_view name, std::string_view text) { return is_wrapper(name, text); });
    Readings readings = read_each_way(unit, plain.hidden, MacroSources::unit);
    CppSource& source = readings.source;
    if (readings.project_may_add_names || !source.hidden.empty())
      add_names_from_project(unit, source);
    if (parts == HeaderParts::macros && !source.definitions.empty() && !file.headers.empty()) {
      parts = HeaderParts::macros_and_code;  // A wrapper turned out to define an operator.
      continue;
    }
    // An include that was not read may use a wrapper. For `unread_list`, which the test of the line
    // picks out, that is always reported. An `unused_wrapper` is reported only in a file that
    // nothing includes, since a header's wrapper is there for the files that include it.
    for (const auto& use : {unit.unread_list, unit.unused_wrapper}) {
      if (use.line != 0 && (plain.is_never_included || use.line == unit.unread_list.line))
        source.hidden.push_back(
            {use.line, std::string(use.text),
             "may be used by the file that is included here, which was not read"});
    }
    // A call such as `EXEC_NPU_CMD(aclnnAdd, x)` is known by the macro around it, which expansion
    // may remove. So these facts about APIs come from the plain reading.
    source.api_calls = plain.api_calls;
    source.api_namespaces = plain.api_namespaces;
    return std::move(source);
  }
}

}  // namespace optype_collector::internal
