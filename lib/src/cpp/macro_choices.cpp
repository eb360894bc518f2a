#include "cpp/macro_choices.h"

#include <algorithm>
#include <cstdint>

#include "cpp/words.h"
#include "util/text.h"

namespace optype_collector::internal {

/// The newest definition counts, and older ones too until every side of an `#if` has one.
MacroChoices::InForce MacroChoices::definitions_at(std::string_view name,
                                                   std::size_t position) const {
  constexpr std::size_t kMostDefinitions = 256;
  const auto& all = unit_.macros.at(name);
  auto each = std::partition_point(all.begin(), all.end(),
                                   [&](const auto& one) { return one.start <= position; });
  InForce found;
  // `covered` has the branches with a definition, and `sides` counts them for each `#if`, by its
  // first side.
  std::set<std::uint32_t> covered;
  std::map<std::uint32_t, std::uint32_t> sides;
  while (each != all.begin() && !found.is_settled && found.texts.size() < kMostDefinitions) {
    --each;
    // A `pop_macro` cancels every definition since its `push_macro`.
    if (each->restored != SIZE_MAX) {
      each = all.begin() + static_cast<std::ptrdiff_t>(each->restored);
      continue;
    }
    const TranslationUnit::Branch* branch = &unit_.branches[each->branch];
    found.has_default = found.has_default || has_word(branch->condition, name);
    // Once every side of an `#if` has a definition, the branch around that `#if` has one.
    for (std::uint32_t at = each->branch; position >= branch->end;) {
      const bool is_new_side = covered.insert(at).second;
      if (!is_new_side) break;
      const std::uint32_t covered_sides = ++sides[branch->first];
      if (covered_sides != unit_.branches[branch->first].sides) break;
      at = branch->outer;
      branch = &unit_.branches[at];
    }
    // A definition is certain if the use is still within the branch that has it.
    found.is_settled = position < branch->end;
    found.has_undef = found.has_undef || each->text.data() == nullptr;
    if (each->text.data() != nullptr) found.texts.push_back(each->text);
  }
  return found;
}

MacroChoices::Answer MacroChoices::look_up(const Use& use) {
  const std::string_view name = use.name;
  const auto own = unit_.macros.find(name);
  const auto elsewhere = project_.find(name);
  if (own == unit_.macros.end() && elsewhere == project_.end()) return {};
  const Bearing bearing = bearing_of(name);
  if (bearing == Bearing::never_expanded || bearing == Bearing::declares) return {};

  InForce found = own == unit_.macros.end() ? InForce() : definitions_at(name, use.position);
  std::vector<std::string_view>& texts = found.texts;
  const bool is_own = !texts.empty();
  if (found.is_settled && !found.has_undef && texts.size() == 1) return {texts[0]};
  // The word is no macro here: an `#undef` holds for certain, or no other file defines it.
  if (!is_own && (found.is_settled || elsewhere == project_.end())) return {};
  // Where the macro may be undefined, one more reading, with a null text, leaves the word as it
  // stands, since it may be an operator's name. A word in capitals is no such name, unless the
  // macro only renames it, as `#define GELU GeluV2` does. A default under `#ifndef GELU` is no
  // rename.
  const bool is_rename =
      is_own && !found.has_default && bearing == Bearing::none && is_identifier(trim(texts[0]));
  if (is_own && (found.has_undef || !found.is_settled) && (!is_macro_name(name) || is_rename))
    texts.emplace_back();
  if (!found.is_settled && elsewhere != project_.end()) {
    const bool uses_project = sources_ == MacroSources::unit_and_project;
    project_may_add_names_ = project_may_add_names_ || is_needed(name);
    if (uses_project && use.is_nested && !is_own && elsewhere->second.size() == 1)
      return {elsewhere->second[0]};
    if (uses_project && is_needed(name)) {
      const std::set<std::string_view> known(texts.begin(), texts.end());
      for (const std::string_view text : elsewhere->second) {
        if (known.count(text) == 0) texts.push_back(text);
      }
    }
  }
  if (texts.empty() || !is_needed(name)) {
    if (is_own) undecided_.insert(own->first);
    return {{}, /*is_undecided=*/true};
  }

  std::vector<Choice>& choices = rounds_[are_calls_apart_ ? use.call : 0].choices;
  auto choice = std::find_if(choices.begin(), choices.end(),
                             [&](const Choice& each) { return each.name == name; });
  if (choice == choices.end()) choice = choices.insert(choice, {std::string(name)});
  // One choice serves several uses of the macro, and some may have fewer definitions than others.
  // Such a use stays at its last one.
  choice->count = std::max(choice->count, texts.size());
  return {texts[std::min(choice->taken, texts.size() - 1)], /*is_undecided=*/false, texts};
}

bool MacroChoices::is_needed(std::string_view name) const {
  return needed_.count(name) != 0 || bearing_of(name) == Bearing::needed;
}

void MacroChoices::vary_calls_apart() {
  are_calls_apart_ = true;
  rounds_.clear();
}

std::string MacroChoices::advance() {
  std::string varied;
  for (auto& [call, round] : rounds_) {
    std::vector<Choice>& choices = round.choices;
    // They count up as an odometer does. A choice that runs out is dropped, and is added anew
    // when the next reading meets its macro.
    while (!choices.empty()) {
      ++choices.back().taken;
      if (choices.back().taken != choices.back().count) break;
      choices.pop_back();
    }
    round.is_done = round.is_done || choices.empty();
    if (!round.is_done) varied = choices.back().name;
  }
  return varied;
}

}  // namespace optype_collector::internal
