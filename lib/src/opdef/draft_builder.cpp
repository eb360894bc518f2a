#include "opdef/draft_builder.h"

#include <algorithm>

namespace optype_collector::internal {
namespace {

/// In steps, for each item; it also bounds the memory that copies take.
constexpr std::size_t kCopyCost = 64;

}  // namespace

OpDraft DraftBuilder::finish() {
  for (const OpenConfig& config : configs_)
    draft_.has_overrides = draft_.has_overrides || !overrides_nothing(config.operands);
  return std::move(draft_);
}

void DraftBuilder::forget(Referent object) {
  if (object.is == Referent::Is::item) forget_fields(*object.item);
  for (const std::string_view method : {"Input", "Output", "Attr"}) {
    if (DraftList* list = list_of(object, method)) list->is_known = false;
  }
}

DraftList* DraftBuilder::list_of(Referent object, std::string_view method) {
  if (object.is != Referent::Is::op_def && object.is != Referent::Is::config) return nullptr;
  DraftOperands& operands =
      object.is == Referent::Is::config ? object.config->operands : draft_.operands;
  if (method == "Input") return &operands.inputs;
  if (method == "Output") return &operands.outputs;
  return method == "Attr" && object.is == Referent::Is::op_def ? &draft_.attributes : nullptr;
}

Referent DraftBuilder::item_in(DraftList& list, const std::optional<std::string>& name,
                               bool is_sure, Referent owner) {
  constexpr std::size_t kMostItems = 512;
  spend(list.items.size(), 0);
  for (DraftItem& item : list.items) {
    if (item.name == name) return {Referent::Is::item, owner.config, &item};
  }
  const bool has_room = list.items.size() < kMostItems;
  list.is_known = list.is_known && name && is_sure && has_room;
  if (!has_room) return {};
  return {Referent::Is::item, owner.config, &list.items.emplace_back(DraftItem{name.value_or("")})};
}

DraftOperands DraftBuilder::operands_in(Referent object) {
  if (object.is != Referent::Is::config) return {{{}, false}, {{}, false}};
  const DraftOperands& operands = object.config->operands;
  spend(kCopyCost * (1 + operands.inputs.items.size() + operands.outputs.items.size()), 0);
  return operands;
}

Referent DraftBuilder::new_config(DraftOperands operands, std::size_t conditions) {
  spend(kCopyCost * (1 + operands.inputs.items.size() + operands.outputs.items.size()), 0);
  return {Referent::Is::config,
          &configs_.emplace_back(OpenConfig{std::move(operands), conditions})};
}

bool DraftBuilder::spend(std::size_t steps, std::size_t depth) {
  constexpr std::size_t kDeepestCall = 32;
  steps_left_ -= std::min(steps_left_, steps);
  if (steps_left_ > 0 && depth < kDeepestCall) return true;
  forget({Referent::Is::op_def});
  return false;
}

}  // namespace optype_collector::internal
