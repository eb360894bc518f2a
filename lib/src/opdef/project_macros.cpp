#include "opdef/project_macros.h"

#include <utility>

#include "cpp/expander.h"
#include "cpp/expression.h"
#include "cpp/includes.h"
#include "cpp/tokens.h"
#include "cpp/words.h"
#include "model/spelling.h"
#include "opdef/api_definitions.h"
#include "opdef/op_definitions.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Any other `IMPL_OP…` may be a project's wrapper.
bool is_canns_macro(std::string_view word) {
  return any(kWordForms, [&](const WordForm& each) {
    return each.role != WordRole::none && each.text == word;
  });
}

bool is_wrapper_body(std::string_view text, const MacroIndex& index) {
  if (find_words_of_interest(text).empty()) return false;
  const std::vector<std::string_view> words = CppTokens::of_directive(text);
  const Expression body(words);
  for (std::size_t at = 0; at < body.size(); ++at) {
    const bool is_api =
        ends_with(body[at], kApiEnding) && body[at - 1] != "." && body[at - 1] != "->";
    if (is_api || role_of(body[at]) != WordRole::none ||
        (body[at + 1] == "(" && sounds_like_wrapper(body[at]) && index.count(body[at]) == 0))
      return true;
  }
  return false;
}

template <typename Item, typename Key>
void add_new(std::vector<Item>& items, std::vector<Item> more, Key key) {
  std::set<decltype(key(more[0]))> known;
  for (const Item& each : items) known.insert(key(each));
  remove_where(more, [&](const Item& each) { return known.count(key(each)) != 0; });
  append(items, std::move(more));
}

/// Each operator that both readings define: its definition in `source`, and that in `more`.
std::vector<std::pair<OpDefinition*, const OpDefinition*>> defined_in_both(CppSource& source,
                                                                           const CppSource& more) {
  std::map<std::string_view, OpDefinition*> known;
  for (OpDefinition& each : source.definitions) known[each.declaration.name] = &each;
  std::vector<std::pair<OpDefinition*, const OpDefinition*>> pairs;
  for (const OpDefinition& each : more.definitions) {
    if (known.count(each.declaration.name) != 0)
      pairs.emplace_back(known[each.declaration.name], &each);
  }
  return pairs;
}

/// Adds the names that only `more` has.
void add_names(CppSource& source, CppSource more) {
  const auto name = [](const auto& each) { return each.name; };

  add_new(source.definitions, std::move(more.definitions),
          [](const OpDefinition& each) { return each.declaration.name; });
  for (const auto list : {&CppSource::prototypes, &CppSource::graph_operators, &CppSource::apis,
                          &CppSource::registrations})
    add_new(source.*list, std::move(more.*list), name);
  for (const auto list : {&CppSource::tilings, &CppSource::api_calls})
    add_new(source.*list, std::move(more.*list), name);
  add_new(source.qualified_apis, std::move(more.qualified_apis),
          [](const QualifiedApi& each) { return each.api.name; });
  append(source.configs, std::move(more.configs));
  append(source.hidden, std::move(more.hidden));
  source.items = std::max(source.items, more.items);
}

/// Adds a reading that is as likely as the earlier ones.
void add_reading(CppSource& source, CppSource more) {
  for (const auto& [own, other] : defined_in_both(source, more)) unite(*own, *other);
  unite(source.apis, std::exchange(more.apis, {}));
  unite(source.prototypes, std::exchange(more.prototypes, {}));
  add_names(source, std::move(more));
}

}  // namespace

ProjectMacros::ProjectMacros(const std::vector<const CppSource*>& sources) {
  for (const CppSource* source : sources) {
    for (const auto& [name, text] : source->macros) {
      if (!source->is_lent) lent_only_.erase(name);
      if (source->is_lent && index_.count(name) == 0) lent_only_.insert(name);
      index_[name].push_back(text);
    }
  }
  for (auto& [name, texts] : index_) {
    sort_unique(texts);
    if (any(texts, [&](std::string_view text) { return is_wrapper_body(text, index_); }))
      wrappers_.insert(name);
  }
  for (const MethodForm& each : kMethodForms) {
    if (each.adds_names) shapers_.insert(each.name);
  }
  wrappers_.insert("OP_ADD");  // For the macros that paste it together.
  add_users(index_, wrappers_);
  add_users(index_, shapers_);
  for (const WordForm& each : kWordForms) {
    if (each.role != WordRole::none) wrappers_.erase(each.text);
  }
  shared_ = index_;
  for (const std::string_view name : wrappers_) {
    shared_.erase(name);
    sketch_ |= sketch_of(name);
    if (sketch_of(name) == 0 || find_words_of_interest(name).empty()) is_sketch_whole_ = false;
  }
  for (const CppSource* source : sources) {
    for (const auto& [name, text] : source->macros) {
      if (!source->keeps_wrappers && wrappers_.count(name) != 0) shared_[name].push_back(text);
    }
  }
  for (auto& [name, texts] : shared_) sort_unique(texts);
}

bool ProjectMacros::is_wrapper(std::string_view name, std::string_view text) const {
  return wrappers_.count(name) != 0 &&
         (text.data() == nullptr || is_wrapper_body(text, index_) || uses_wrapper(text));
}

bool ProjectMacros::must_expand(const CppSource& plain) const {
  const auto is_macro = [&](const auto& each) { return index_.count(each.name) != 0; };
  const bool has_details =
      !plain.definitions.empty() || !plain.prototypes.empty() || !plain.apis.empty();
  return plain.passes_names || (has_details && !plain.macros.empty()) ||
         (!plain.definitions.empty() && plain.has_includes) ||
         (!plain.lists.empty() && !wrappers_.empty()) ||
         any(plain.hidden, [&](const HiddenName& each) { return index_.count(each.macro) != 0; }) ||
         any(plain.definitions,
             [&](const auto& each) { return is_macro(each.declaration) || !each.is_seen_whole; }) ||
         any(plain.configs, [&](const auto& each) { return index_.count(each.optype) != 0; }) ||
         any(plain.prototypes, is_macro) || any(plain.graph_operators, is_macro) ||
         any(plain.registrations, is_macro);
}

bool ProjectMacros::uses_wrapper(std::string_view text) const {
  std::string joined;
  text = join_split_words(text, joined);
  return any(wrappers_, [&](std::string_view name) { return has_word(text, name); });
}

Bearing ProjectMacros::bearing_of(std::string_view word) const {
  if (is_canns_macro(word)) return Bearing::declares;
  if (wrappers_.count(word) != 0) return Bearing::needed;
  if (role_of(word) != WordRole::none) return Bearing::declares;
  if (contains(kPrototypeClauses, word) || is_harmless_call(word) ||
      effect_of(word) != Effect::unknown)
    return Bearing::kept;
  return shapers_.count(word) != 0 || ends_with(word, kApiEnding) || sounds_like_wrapper(word)
             ? Bearing::needed
             : Bearing::none;
}

CppSource ProjectMacros::read_each_way(const TranslationUnit& unit,
                                       const std::vector<HiddenName>& hidden, bool& borrows) const {
  // A wrapper that its file keeps is lent only to explain a use that would fail the check.
  MacroChoices choices(
      unit, hidden.empty() ? shared_ : index_,
      [this](std::string_view word) { return bearing_of(word); }, borrows);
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
    borrows = choices.could_borrow();
    const std::string varied = choices.advance();
    if (varied.empty() || expansion.failed_line != 0) return source;
    tokens_left -= std::min(tokens_left, unit.tokens.size());
    if (readings == kMostReadings) {
      choices.vary_calls_apart();
      tokens_left = kMostExpandedTokens;
    } else if (readings == 2 * kMostReadings) {
      source.hidden.push_back({1, varied, "and others have too many definitions between them"});
      return source;
    }
  }
}

CppSource ProjectMacros::read(const CppFile& file, const CppSource& plain) const {
  // Only an operator needs the code of its headers, and a wrapper may turn out to define one.
  for (bool with_code = !plain.definitions.empty();; with_code = true) {
    const TranslationUnit unit = read_unit(
        file, with_code,
        [this](std::string_view name, std::string_view text) { return is_wrapper(name, text); });
    bool borrows = false;
    CppSource source = read_each_way(unit, plain.hidden, borrows);
    // What the file does not include may be a stub, so that can only add names.
    if (borrows || !source.hidden.empty()) {
      borrows = true;
      CppSource borrowed = read_each_way(unit, source.hidden, borrows);
      // For that reason, a skipped folder explains a use only by making it declare something.
      std::set<std::uint32_t> lines;
      for (const NameOnLine& each : names_in(borrowed)) lines.insert(each.line);
      remove_where(source.hidden, [&](const HiddenName& each) {
        return lent_only_.count(each.macro) == 0 || lines.count(each.line) != 0;
      });
      for (const auto& [own, other] : defined_in_both(source, borrowed))
        add_new(own->apis, other->apis, [](const FileDeclaration& each) { return each.name; });
      add_names(source, std::move(borrowed));
    }
    if (!with_code && !source.definitions.empty() && !file.headers.empty()) continue;
    for (const auto& use : {unit.unread_list, unit.idle_wrapper}) {
      if (use.line != 0 && (plain.keeps_wrappers || use.line == unit.unread_list.line))
        source.hidden.push_back(
            {use.line, std::string(use.text),
             "may be used by the file that is included here, which was not read"});
    }
    source.api_calls = plain.api_calls;
    source.api_namespaces = plain.api_namespaces;
    return source;
  }
}

}  // namespace optype_collector::internal
