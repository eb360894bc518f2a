#include "cpp/macros.h"

#include "cpp/expression.h"
#include "cpp/tokens.h"
#include "cpp/words.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

Macro::Macro(std::string_view text) : takes_arguments(starts_with(text, "(")) {
  const std::vector<std::string_view> all = CppTokens::of_directive(text);
  const Expression tokens(all);
  const std::size_t start = takes_arguments ? tokens.find(")") + 1 : 0;
  for (const Expression each : tokens.between(1, takes_arguments ? start - 1 : 0).items()) {
    is_variadic = each.back() == ".";
    parameters.push_back(each[0] == "." ? "__VA_ARGS__" : each[0]);
  }
  for (std::size_t at = start; at < tokens.size(); ++at) {
    const bool is_paste = tokens[at] == "#" && tokens[at + 1] == "#";
    body.push_back(is_paste ? "##" : tokens[at]);
    if (is_paste) ++at;
  }
}

std::size_t Macro::index_of(std::string_view word) const {
  return Expression(parameters).find(word);
}

bool Macro::fits(std::size_t arguments) const {
  const std::size_t given = parameters.empty() ? arguments : std::max<std::size_t>(arguments, 1);
  return takes_arguments &&
         (is_variadic ? given + 1 >= parameters.size() : given == parameters.size());
}

void add_users(const MacroIndex& index, std::set<std::string_view>& names) {
  constexpr std::size_t kMostUsers = 512;
  struct User {
    std::string_view name;
    std::string_view text;
    std::vector<std::string_view> starts = {};  ///< of the words that it pastes together
    std::vector<std::string_view> ends = {};
  };
  std::vector<User> users;
  for (const auto& [name, texts] : index) {
    for (const std::string_view text : texts) {
      User& user = users.emplace_back(User{name, text});
      if (text.find("##") == std::string_view::npos) continue;
      const Macro macro(text);
      const Expression body(macro.body);
      for (std::size_t at = 0; at < body.size(); ++at) {
        const bool is_start = body[at + 1] == "##";
        if (is_start != (body[at - 1] == "##") && !contains(macro.parameters, body[at]))
          (is_start ? user.starts : user.ends).push_back(body[at]);
      }
    }
  }
  for (std::vector<std::string_view> pending(names.begin(), names.end()); !pending.empty();) {
    if (names.size() > kMostUsers) throw count_limit("macros that declare names", kMostUsers);
    const std::string_view used = pending.back();
    pending.pop_back();
    for (const User& user : users) {
      if ((has_word(user.text, used) ||
           any(user.starts, [&](std::string_view start) { return starts_with(used, start); }) ||
           any(user.ends, [&](std::string_view end) { return ends_with(used, end); })) &&
          names.insert(user.name).second)
        pending.push_back(user.name);
    }
  }
}

/// The newest definition counts, and older ones too until every side of an `#if` has one.
MacroChoices::InForce MacroChoices::definitions_at(std::string_view name,
                                                   std::size_t position) const {
  constexpr std::size_t kMostSteps = 256;
  const auto& all = unit_.macros.at(name);
  auto each = std::partition_point(all.begin(), all.end(),
                                   [&](const auto& one) { return one.start <= position; });
  InForce found;
  std::set<std::uint32_t> covered;
  std::map<std::uint32_t, std::uint32_t> sides;
  while (each != all.begin() && !found.is_settled && found.texts.size() < kMostSteps) {
    if ((--each)->restored != SIZE_MAX) {
      each = all.begin() + static_cast<std::ptrdiff_t>(each->restored);
      continue;
    }
    const TranslationUnit::Branch* branch = &unit_.branches[each->branch];
    found.has_default = found.has_default || has_word(branch->condition, name);
    // Once every side of an `#if` has a definition, the branch around that `#if` has one.
    for (std::uint32_t at = each->branch;
         position >= branch->end && covered.insert(at).second &&
         ++sides[branch->first] == unit_.branches[branch->first].sides;)
      branch = &unit_.branches[at = branch->outer];
    found.is_settled = position < branch->end;
    found.has_undef = found.has_undef || each->text.data() == nullptr;
    if (each->text.data() != nullptr) found.texts.push_back(each->text);
  }
  return found;
}

MacroChoices::Answer MacroChoices::look_up(std::string_view name, std::size_t position,
                                           std::size_t call, bool is_nested) {
  const auto own = unit_.macros.find(name);
  const auto lent = project_.find(name);
  if (own == unit_.macros.end() && lent == project_.end()) return {};
  const Bearing bearing = bearing_of(name);
  if (bearing == Bearing::kept || bearing == Bearing::declares) return {};

  InForce found = own == unit_.macros.end() ? InForce() : definitions_at(name, position);
  std::vector<std::string_view>& texts = found.texts;
  const bool is_own = !texts.empty();
  if (found.is_settled && !found.has_undef && texts.size() == 1) return {texts[0]};
  if (!is_own && (found.is_settled || lent == project_.end())) return {};
  // Where the macro may be undefined, one reading keeps the word. A word in capitals is no
  // operator's name, unless the macro only renames it.
  const bool is_rename =
      is_own && !found.has_default && bearing == Bearing::none && is_identifier(trim(texts[0]));
  if (is_own && (found.has_undef || !found.is_settled) && (!is_macro_name(name) || is_rename))
    texts.emplace_back();
  if (!found.is_settled && lent != project_.end()) {
    could_borrow_ = could_borrow_ || is_needed(name);
    if (borrows_ && is_nested && !is_own && lent->second.size() == 1) return {lent->second[0]};
    if (borrows_ && is_needed(name)) {
      const std::set<std::string_view> known(texts.begin(), texts.end());
      for (const std::string_view text : lent->second) {
        if (known.count(text) == 0) texts.push_back(text);
      }
    }
  }
  if (texts.empty() || !is_needed(name)) {
    if (is_own) undecided_.insert(own->first);
    return {{}, true};
  }

  std::vector<Choice>& choices = rounds_[are_calls_apart_ ? call : 0].choices;
  auto choice = std::find_if(choices.begin(), choices.end(),
                             [&](const Choice& each) { return each.name == name; });
  if (choice == choices.end()) choice = choices.insert(choice, {std::string(name)});
  choice->count = std::max(choice->count, texts.size());
  return {texts[std::min(choice->taken, texts.size() - 1)], false, texts};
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
    while (!choices.empty() && ++choices.back().taken == choices.back().count) choices.pop_back();
    round.is_done = round.is_done || choices.empty();
    if (!round.is_done) varied = choices.back().name;
  }
  return varied;
}

}  // namespace optype_collector::internal
