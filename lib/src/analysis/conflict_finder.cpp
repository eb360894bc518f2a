#include "analysis/conflict_finder.h"

#include <algorithm>

#include "analysis/conflicts.h"

namespace optype_collector::internal {

void ConflictFinder::find(std::size_t soc, const std::vector<Inventory>& inventories,
                          const Accept& accept, std::vector<Conflict>& conflicts) {
  // Built packages have a list for each SoC, so their answers would only pile up.
  constexpr std::size_t kMaxAnswers = 8;
  for (const std::string_view name : shared_names(inventories)) {
    Inputs inputs = inputs_of(inventories, name);
    std::vector<Answer>& answers = answers_[name];
    const auto known = std::find_if(answers.begin(), answers.end(),
                                    [&](const Answer& each) { return each.inputs == inputs; });
    if (known != answers.end()) {
      if (known->repeat) conflicts.push_back({std::string(name), {}, {}, {}, {}, known->repeat});
      continue;
    }
    if (answers.size() == kMaxAnswers) answers.pop_back();
    answers.push_back({std::move(inputs)});
    std::optional<Conflict> conflict = find_conflict(inventories, name);
    if (conflict && accept(*conflict))
      answers.back().repeat = repeats_.add(std::move(*conflict), soc, conflicts);
  }
}

ConflictFinder::Inputs ConflictFinder::inputs_of(const std::vector<Inventory>& inventories,
                                                 std::string_view name) {
  Inputs inputs;
  for (std::size_t index = 0; index < inventories.size(); ++index) {
    const Inventory& inventory = inventories[index];
    for (const DeclarationRef& ref : declarations_named(inventory, name)) {
      const auto elsewhere = inventory.only_for_socs.find(name);
      inputs.emplace_back(index, ref.file, ref.declaration, ref.prototype,
                          elsewhere == inventory.only_for_socs.end() ? Socs() : elsewhere->second);
      for (const DeclarationRef& other : ref.others)
        inputs.emplace_back(index, other.file, other.declaration, other.prototype, Socs());
    }
  }
  return inputs;
}

}  // namespace optype_collector::internal
