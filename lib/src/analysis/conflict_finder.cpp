#include "analysis/conflict_finder.h"

#include <algorithm>

#include "analysis/conflicts.h"
#include "util/parallel.h"

namespace optype_collector::internal {

void ConflictFinder::find(std::size_t soc, const std::vector<Inventory>& inventories,
                          const Accept& accept, std::vector<Conflict>& conflicts) {
  // Built packages have a list for each SoC, so their answers would only pile up.
  constexpr std::size_t kMaxAnswers = 8;
  constexpr std::size_t kWorthAThread = 32;
  const std::vector<std::string_view> names = shared_names(inventories);
  std::vector<std::vector<Answer>*> answers;
  for (const std::string_view name : names) answers.push_back(&answers_[name]);

  // Each name's answer for this SoC goes last among its answers.
  std::vector<std::unique_ptr<Conflict>> resolved(names.size());
  const auto answer = [&](std::size_t at) {
    std::vector<Answer>& own = *answers[at];
    Inputs inputs = inputs_of(inventories, names[at]);
    if (Answer* known = first_where(own, [&](auto& each) { return each.inputs == inputs; }))
      return std::swap(*known, own.back());
    if (own.size() == kMaxAnswers) own.pop_back();
    own.push_back({std::move(inputs)});
    if (std::optional<Conflict> conflict = find_conflict(inventories, names[at]))
      resolved[at] = std::make_unique<Conflict>(std::move(*conflict));
  };
  parallel_for(names.size(), answer, kWorthAThread);

  for (std::size_t at = 0; at < names.size(); ++at) {
    std::shared_ptr<const Repeat>& repeat = answers[at]->back().repeat;
    if (repeat) conflicts.push_back({std::string(names[at]), {}, {}, {}, {}, repeat});
    if (resolved[at] && accept(*resolved[at]))
      repeat = repeats_.add(std::move(*resolved[at]), soc, conflicts);
    resolved[at].reset();
  }
}

ConflictFinder::Inputs ConflictFinder::inputs_of(const std::vector<Inventory>& inventories,
                                                 std::string_view name) {
  Inputs inputs;
  for (std::size_t index = 0; index < inventories.size(); ++index) {
    for (const DeclarationRef& ref : declarations_named(inventories[index].declarations, name)) {
      inputs.emplace_back(index, ref.file, ref.declaration, ref.prototype);
      for (const DeclarationRef& other : ref.others)
        inputs.emplace_back(index, other.file, other.declaration, other.prototype);
    }
  }
  return inputs;
}

}  // namespace optype_collector::internal
