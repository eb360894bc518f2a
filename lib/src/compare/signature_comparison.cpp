#include "compare/signature_comparison.h"

#include <fmt/format.h>

#include <map>

#include "model/difference.h"
#include "model/signature_spelling.h"
#include "model/spelling.h"
#include "optype_collector/names.h"
#include "util/containers.h"

namespace optype_collector {

bool is_breaking(Aspect aspect) { return aspect != Aspect::defaults && aspect != Aspect::dtypes; }

namespace internal {
namespace {

using Names = std::vector<std::string>;
using Operands = std::vector<Operand>;
using Topic = Difference::Topic;

template <typename Item>
Names names_of(const std::vector<Item>& items) {
  return mapped(items, &Item::name);
}

Difference::Side whole_list(const Operands& operands) {
  Difference::Side side{names_of(operands)};
  for (const Operand& each : operands)
    side.marks += each.param == Param::optional ? '?' : each.param == Param::dynamic ? '*' : ' ';
  return side;
}

/// The inputs of two signatures, or their outputs.
struct OperandLists {
  Aspect aspect;
  const std::optional<Operands>& left;
  const std::optional<Operands>& right;

  /// A difference in the operand at `index`, whose values on the two sides are `one` and `other`.
  [[nodiscard]] Difference at(std::size_t index, Aspect differing, Topic topic, Names one,
                              Names other) const {
    const std::string& name = (*left)[index].name;
    return {differing,
            topic,
            fmt::format("{} {}", aspect == Aspect::inputs ? "input" : "output", index + 1),
            {std::move(one)},
            {std::move(other)},
            name.empty() ? (*right)[index].name : name};
  }
};

/// Compares the number and order of the operands, and whether each is required, optional or
/// dynamic. It has nothing to do with the shapes of tensors.
void compare_shapes(const OperandLists& lists, Comparison& result) {
  const auto& [aspect, left, right] = lists;
  if (!left || !right) return result.unread.push_back(aspect);
  result.compared.push_back(aspect);
  const auto is_partly_known = [](const Operand& each) { return each.name.empty() || !each.param; };
  if (any(*left, is_partly_known) || any(*right, is_partly_known)) result.unread.push_back(aspect);
  // If their number or order differs, operands cannot be paired, so one difference holds them all.
  if (left->size() != right->size() || first_moved(names_of(*left), names_of(*right))) {
    return result.differences.push_back(
        {aspect, Topic::operands, {}, whole_list(*left), whole_list(*right)});
  }
  for (std::size_t index = 0; index < left->size(); ++index) {
    const std::optional<Param>& one = (*left)[index].param;
    const std::optional<Param>& other = (*right)[index].param;
    if (!one || !other || one == other) continue;
    result.differences.push_back(
        lists.at(index, aspect, Topic::value, {name_of(*one)}, {name_of(*other)}));
  }
}

void compare_dtypes(const OperandLists& lists, Comparison& result) {
  if (!lists.left || !lists.right) return result.unread.push_back(Aspect::dtypes);
  for (std::size_t index = 0; index < lists.left->size(); ++index) {
    const std::optional<Names>& one = (*lists.left)[index].dtypes;
    const std::optional<Names>& other = (*lists.right)[index].dtypes;
    (one && other ? result.compared : result.unread).push_back(Aspect::dtypes);
    if (!one || !other || one == other) continue;
    Difference found = lists.at(index, Aspect::dtypes, Topic::dtypes, difference(*one, *other),
                                difference(*other, *one));
    if (found.left.values != found.right.values) result.differences.push_back(std::move(found));
  }
}

/// Its default as written, with all digits. It is "set" if the value is unknown.
std::string exact_default(const Attribute& attribute) {
  if (attribute.has_default == false) return "none";
  if (!attribute.default_value) return "set";
  return attribute.type == "str" ? '"' + *attribute.default_value + '"' : *attribute.default_value;
}

/// The same as a build's list would have it, which rounds a float.
std::string rounded_default(const Attribute& attribute) {
  const bool has_value = attribute.has_default != false && attribute.default_value;
  return has_value ? listed_default(attribute.type, exact_default(attribute))
                   : exact_default(attribute);
}

void compare_attribute(const Attribute& left, const Attribute& right, Comparison& result) {
  const auto differ = [&](Aspect aspect, std::string one, std::string other) {
    result.differences.push_back(
        {aspect, Topic::value, left.name, {{std::move(one)}}, {{std::move(other)}}});
  };
  if (left.type.empty() || right.type.empty()) {
    result.unread.push_back(Aspect::attributes);
  } else if (left.type != right.type) {
    differ(Aspect::attributes, left.type, right.type);
  }
  // `has_default` is optional: `== true` means that there is a default, and `!` that nobody knows.
  const bool have_values = left.has_default == true && right.has_default == true;
  if (!left.has_default || !right.has_default ||
      (have_values && !(left.default_value && right.default_value)))
    return result.unread.push_back(Aspect::defaults);
  result.compared.push_back(Aspect::defaults);
  const auto are_equal_as = [&](const std::string& type) {
    return are_equal_defaults(type, *left.default_value, *right.default_value);
  };
  if (have_values ? are_equal_as(left.type) || are_equal_as(right.type)
                  : left.has_default == right.has_default)
    return;
  // Source and its build must give the same line for the allow file, so values are rounded as the
  // build rounds them, unless that would hide the difference.
  const auto text =
      rounded_default(left) == rounded_default(right) ? exact_default : rounded_default;
  differ(Aspect::defaults, text(left), text(right));
}

/// The attributes that only `has` has, which stands on that `side`. Tiling reads attributes by
/// position, so each also notes the shared attribute that it stands before.
Differences extra_attributes(const Signature& has, const Signature& lacks,
                             Difference::Side Difference::*side) {
  Names others = names_of(*lacks.attributes);
  sort_unique(others);
  Differences extras;
  const Attribute* next_shared = nullptr;
  for (auto each = has.attributes->rbegin(); each != has.attributes->rend(); ++each) {
    if (contains_sorted(others, each->name)) {
      if (has.has_attribute_order) next_shared = &*each;
    } else if (!each->name.empty()) {
      Difference extra{Aspect::attributes, Topic::presence, each->name, {}, {}};
      Names& values = (extra.*side).values;
      values = {each->type.empty() ? "?" : each->type};
      if (next_shared != nullptr) values.push_back(next_shared->name);
      extras.push_back(std::move(extra));
    }
  }
  std::reverse(extras.begin(), extras.end());
  return extras;
}

}  // namespace

void compare_operands(const Signature& left, const Signature& right, Comparison& result) {
  const OperandLists inputs{Aspect::inputs, left.inputs, right.inputs};
  const OperandLists outputs{Aspect::outputs, left.outputs, right.outputs};
  const std::size_t known = result.differences.size();
  compare_shapes(inputs, result);
  compare_shapes(outputs, result);
  // Dtypes are paired by place, which means nothing once the inputs or outputs differ.
  if (result.differences.size() != known) return;
  compare_dtypes(inputs, result);
  compare_dtypes(outputs, result);
}

void compare_shared_attributes(const Signature& left, const Signature& right, Comparison& result) {
  if (!left.attributes || !right.attributes)
    return append(result.unread, {Aspect::attributes, Aspect::defaults});
  result.compared.push_back(Aspect::attributes);
  const Names left_names = names_of(*left.attributes);
  const Names right_names = names_of(*right.attributes);
  Names one = shared_with(left_names, right_names);
  Names other = shared_with(right_names, left_names);
  if (!left.has_attribute_order || !right.has_attribute_order) {
    // With at most one shared attribute, there is no order that could differ.
    if (one.size() > 1) result.unread.push_back(Aspect::attributes);
  } else if (one != other) {
    result.differences.push_back(
        {Aspect::attributes, Topic::order, {}, {std::move(one)}, {std::move(other)}});
  }
  // A name that stands twice is paired in turn.
  std::multimap<std::string_view, const Attribute*> unpaired;
  for (const Attribute& each : *right.attributes) unpaired.emplace(each.name, &each);
  for (const Attribute& each : *left.attributes) {
    const auto found = unpaired.lower_bound(each.name);
    if (found == unpaired.end() || found->first != each.name) continue;
    compare_attribute(each, *found->second, result);
    unpaired.erase(found);
  }
}

void compare_attributes(const Signature& left, const Signature& right, Comparison& result) {
  if (left.attributes && right.attributes) {
    append(result.differences, extra_attributes(left, right, &Difference::left));
    append(result.differences, extra_attributes(right, left, &Difference::right));
  }
  compare_shared_attributes(left, right, result);
}

void compare_parameters(const Parameters* left, const Parameters* right, Comparison& result) {
  if (left == nullptr || right == nullptr) return result.unread.push_back(Aspect::api);
  result.compared.push_back(Aspect::api);
  if (*left == *right) return;
  Difference found{Aspect::api, Topic::parameters, {}, {*left}, {*right}};
  // A stored list, or one that a program supplies, has its types as they were written.
  for (Names* types : {&found.left.values, &found.right.values}) {
    for (std::string& type : *types) type = parameter_type_spelling(type);
  }
  if (found.left.values != found.right.values) result.differences.push_back(std::move(found));
}

}  // namespace internal
}  // namespace optype_collector
