#include "cpp/macro_choices.h"

#include "cpp/expression.h"
#include "util/containers.h"

namespace optype_collector::internal {

MacroChoices::Answer MacroChoices::look_up(std::string_view name, std::size_t position,
                                           bool is_nested) {
  constexpr std::size_t kMostTexts = 256;
  const auto own = unit_.macros.find(name);
  const auto lent = project_.find(name);
  if (own == unit_.macros.end() && lent == project_.end()) return {};
  const Bearing bearing = bearing_of(name);
  if (bearing == Bearing::kept || bearing == Bearing::declares) return {};

  // The newest definition counts, and older ones too if its branch has ended.
  std::vector<std::string_view> texts;
  bool is_settled = false;
  bool may_be_undefined = false;
  if (own != unit_.macros.end()) {
    const auto& all = own->second;
    auto each = std::partition_point(all.begin(), all.end(),
                                     [&](const auto& one) { return one.start <= position; });
    while (each != all.begin() && !is_settled && texts.size() < kMostTexts) {
      --each;
      is_settled = position < unit_.branches[each->branch].end;
      may_be_undefined = may_be_undefined || each->text.data() == nullptr;
      if (each->text.data() != nullptr) texts.push_back(each->text);
    }
  }
  if (is_settled && !may_be_undefined && texts.size() == 1) return {texts[0]};
  if (texts.empty()) {
    if (is_settled || lent == project_.end()) return {};
    could_borrow_ = could_borrow_ || is_needed(name);
    if (!borrows_) return {{}, true};
    texts = lent->second;
    if (is_nested && texts.size() == 1) return {texts[0]};
  } else if ((may_be_undefined || !is_settled) && !is_macro_name(name)) {
    texts.emplace_back();  // The word itself may be the operator's name.
  }
  if (!is_needed(name)) return {{}, true};

  auto choice = std::find_if(choices_.begin(), choices_.end(),
                             [&](const Choice& each) { return each.name == name; });
  if (choice == choices_.end()) choice = choices_.insert(choice, {std::string(name)});
  choice->count = std::max(choice->count, texts.size());
  return {texts[std::min(choice->taken, texts.size() - 1)]};
}

bool MacroChoices::is_needed(std::string_view name) const {
  return needed_.count(name) != 0 || bearing_of(name) == Bearing::needed;
}

std::string MacroChoices::advance() {
  while (!choices_.empty() && ++choices_.back().taken == choices_.back().count) choices_.pop_back();
  return choices_.empty() ? "" : choices_.back().name;
}

}  // namespace optype_collector::internal
