#include "model/layers.h"

#include <tuple>

#include "model/input_limits.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Equal if both are unknown, or if `key` gives the same for each item.
template <typename Item, typename Key>
bool have_equal_items(const std::optional<std::vector<Item>>& left,
                      const std::optional<std::vector<Item>>& right, Key key) {
  if (!left || !right) return !left && !right;
  return std::equal(left->begin(), left->end(), right->begin(), right->end(),
                    [&](const Item& one, const Item& other) { return key(one) == key(other); });
}

}  // namespace

bool are_alike(const std::shared_ptr<const Signature>& left,
               const std::shared_ptr<const Signature>& right) {
  if (left == right || !left || !right) return left == right;
  const auto operand = [](const Operand& each) {
    return std::tie(each.name, each.param, each.dtypes);
  };
  const auto attribute = [](const Attribute& each) {
    return std::tie(each.name, each.type, each.has_default, each.default_value);
  };
  return have_equal_items(left->inputs, right->inputs, operand) &&
         have_equal_items(left->outputs, right->outputs, operand) &&
         have_equal_items(left->attributes, right->attributes, attribute) &&
         left->has_attribute_order == right->has_attribute_order;
}

bool are_alike(const Definition& left, const Definition& right) {
  return are_alike(left.signature, right.signature) &&
         (left.parameters == right.parameters ||
          (left.parameters && right.parameters && *left.parameters == *right.parameters));
}

bool are_alike(const Definitions& left, const Definitions& right) {
  return std::equal(
      left.begin(), left.end(), right.begin(), right.end(),
      [](const Definition& one, const Definition& other) { return are_alike(one, other); });
}

bool are_alike(const Layers& left, const Layers& right) {
  return left.has_operator == right.has_operator &&
         are_alike(left.implementations, right.implementations) &&
         are_alike(left.reg_ops, right.reg_ops) && are_alike(left.stand_ins, right.stand_ins) &&
         are_alike(left.apis, right.apis);
}

void add_definition(Definitions& definitions, Definition definition) {
  // A file is named only to tell a further definition from the first, so the first needs none.
  if (definitions.empty()) definition.file.clear();
  // Past the limit, one unknown definition stands for all the rest.
  if (definitions.size() >= kMaxDefinitions) definition = {{}, std::make_shared<Signature>(), {}};
  if (!any(definitions, [&](const Definition& each) { return are_alike(each, definition); }))
    definitions.push_back(std::move(definition));
}

}  // namespace optype_collector::internal
