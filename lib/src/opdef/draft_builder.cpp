#include "opdef/draft_builder.h"

#include <algorithm>

namespace optype_collector::internal {

Referent DraftBuilder::apply(Referent object, Effect effect, Expression call,
                             const CppValues& values, Certainty certainty) {
  using Is = Referent::Is;
  // The APIs are generated from the operator's own items, and not from those of a config.
  const bool may_shape_api = object.config == nullptr;
  if (object.is == Is::item || effect == Effect::version || effect == Effect::value_depend) {
    // `.Version` and `.ValueDepend` can add an API, so they count even on an object that we lost
    // track of. `lost` takes the call then. It is in no list, so its version counts as unread.
    DraftItem lost;
    DraftItem& item = object.is == Is::item ? *object.item : lost;
    apply_call(item, effect, call, values, certainty);
    bool is_read = true;
    if (effect == Effect::version) {
      const bool has_number = add_version(item, call, values);
      is_read = has_number && object.is == Is::item;
    }
    if (!is_read && may_shape_api && draft_.unread_version.empty()) draft_.unread_version = call[0];
    if (item.is_value_dependent && may_shape_api) draft_.may_depend_on_values = true;
    return object;
  }
  draft_.sets_tiling = draft_.sets_tiling || effect == Effect::set_tiling;
  // Most methods return their own object, so that calls can be chained.
  if (object.is != Is::op_def && object.is != Is::config) return object;
  if (effect == Effect::input || effect == Effect::output || effect == Effect::attribute) {
    DraftOperands& operands = object.is == Is::config ? object.config->operands : draft_.operands;
    DraftList& list = effect == Effect::input    ? operands.inputs
                      : effect == Effect::output ? operands.outputs
                                                 : draft_.attributes;
    return item_in(list, values.spelled("str", call.inside(1)), certainty, object);
  }
  draft_.uses_ai_core = draft_.uses_ai_core || effect == Effect::ai_core;
  draft_.uses_ai_cpu = draft_.uses_ai_cpu || effect == Effect::ai_cpu;
  if (effect == Effect::ai_core) return {Is::ai_core};
  // `AICPU()`, `HostCPU()` and `MC2()` return parts of the operator that we do not track.
  return effect == Effect::ai_cpu || effect == Effect::other_part ? Referent() : object;
}

Referent DraftBuilder::item_in(DraftList& list, const std::optional<std::string>& name,
                               Certainty certainty, Referent owner) {
  constexpr std::size_t kMostItems = 512;
  // The search below costs a step for each item.
  spend(list.items.size());
  for (DraftItem& item : list.items) {
    if (item.name == name) return {Referent::Is::item, owner.config, &item};
  }
  const bool has_room = list.items.size() < kMostItems;
  // The list becomes unknown if the new item has no known name, may not be added, or does not fit.
  list.is_known = list.is_known && name && certainty == Certainty::sure && has_room;
  if (!has_room) return {};
  return {Referent::Is::item, owner.config, &list.items.emplace_back(DraftItem{name.value_or("")})};
}

void DraftBuilder::add_config(const std::string& soc, Referent config, Certainty certainty) {
  const bool is_sure = certainty == Certainty::sure;
  const DraftOperands operands = operands_in(config);
  const auto [slot, is_new] = draft_.configs.try_emplace(soc, operands);
  // A sure call for a known SoC replaces its earlier config, which is then blended only with
  // itself. After any other call either config may hold, so `blend` makes unknown what differs.
  if (is_sure && !soc.empty()) slot->second = operands;
  if (!is_new) blend(slot->second, operands);
  if (!is_sure) unsure_configs_.emplace_back(soc, config);
}

DraftOperands DraftBuilder::operands_in(Referent object) {
  /// Each copied item costs at least this many steps, so the limit on steps bounds memory too.
  constexpr std::size_t kCopyCost = 64;
  if (object.is != Referent::Is::config) {
    DraftOperands unknown;
    unknown.inputs.is_known = unknown.outputs.is_known = false;
    return unknown;
  }
  const DraftOperands& operands = object.config->operands;
  const std::size_t items = operands.inputs.items.size() + operands.outputs.items.size();
  const bool has_room = spend((kCopyCost + items) * (1 + items));
  return has_room ? operands : operands_in({});
}

Referent DraftBuilder::new_config(DraftOperands operands, std::size_t conditions) {
  constexpr std::size_t kConfigCost = 64;
  spend(kConfigCost);
  return {Referent::Is::config,
          &configs_.emplace_back(OpenConfig{std::move(operands), conditions})};
}

void DraftBuilder::forget(Referent object) {
  if (object.is == Referent::Is::item) forget_fields(*object.item);
  if (object.is == Referent::Is::config)
    object.config->operands.inputs.is_known = object.config->operands.outputs.is_known = false;
  if (object.is == Referent::Is::op_def)
    draft_.operands.inputs.is_known = draft_.operands.outputs.is_known =
        draft_.attributes.is_known = false;
  if (object.is != Referent::Is::op_def && object.is != Referent::Is::ai_core) return;
  // The unseen code may have set a tiling function, and added any SoC.
  draft_.uses_ai_core = draft_.sets_tiling = true;
  add_config("", {}, Certainty::sure);
}

bool DraftBuilder::spend(std::size_t steps, std::size_t depth) {
  constexpr std::size_t kDeepestCall = 64;
  steps_left_ -= std::min(steps_left_, steps);
  if (steps_left_ > 0 && depth < kDeepestCall) return true;
  forget({Referent::Is::op_def});
  return false;
}

OpDraft DraftBuilder::finish() {
  for (const auto& [soc, config] : unsure_configs_) blend(draft_.configs[soc], operands_in(config));
  return std::move(draft_);
}

}  // namespace optype_collector::internal
