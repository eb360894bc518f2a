#include "compare/layer_comparison.h"

#include <set>
#include <tuple>

#include "compare/signature_comparison.h"
#include "model/declarations.h"
#include "model/difference.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

const Signature& signature_in(const Definition& definition) {
  static const Signature unknown;
  return definition.signature ? *definition.signature : unknown;
}

/// Compares each definition on the left with each on the right. If both sides have A and B, the
/// difference between A and B is none between the packages. So an unequal pair is skipped if each
/// of its two has an equal on the other side.
template <typename Compare>
void compare_definitions(const Definitions& left, const Definitions& right, Comparison& result,
                         Compare compare) {
  // This is a table with a row for each left definition, and a column for each right one.
  std::vector<Comparison> pairs(left.size() * right.size());
  std::vector<bool> is_equal(pairs.size());
  std::vector<bool> left_has_equal(left.size());
  std::vector<bool> right_has_equal(right.size());
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    const Definition& one = left[at / right.size()];
    const Definition& other = right[at % right.size()];
    compare(one, other, pairs[at]);
    // An unread definition shows no difference, which must not make it the equal of another.
    is_equal[at] = pairs[at].differences.empty() &&
                   (!any(pairs[at].unread, is_breaking) || are_alike(one, other));
    if (is_equal[at]) left_has_equal[at / right.size()] = right_has_equal[at % right.size()] = true;
  }
  for (std::size_t at = 0; at < pairs.size(); ++at) {
    if (!is_equal[at] && left_has_equal[at / right.size()] && right_has_equal[at % right.size()])
      continue;
    append(result.compared, std::move(pairs[at].compared));
    append(result.unread, std::move(pairs[at].unread));
    for (Difference& each : pairs[at].differences) {
      each.left.place = left[at / right.size()].file;
      each.right.place = right[at % right.size()].file;
      result.differences.push_back(std::move(each));
    }
  }
}

/// The layer that best stands for its prototype, or else one unknown definition.
Definitions prototypes_of(const Layers& side) {
  for (const Definitions* each : {&side.reg_ops, &side.implementations, &side.stand_ins}) {
    if (!each->empty()) return *each;
  }
  return {Definition()};
}

/// Its prototypes, each followed by the attributes that only an implementation names.
Definitions completed_prototypes_of(const Layers& side) {
  if (side.reg_ops.empty()) return side.implementations;
  std::set<std::string_view> named;
  for (const Definition& reg_op : side.reg_ops) {
    if (!reg_op.signature->attributes) continue;
    for (const Attribute& each : *reg_op.signature->attributes) named.insert(each.name);
  }
  Definitions completed;
  for (const Definition& reg_op : side.reg_ops) {
    for (const Definition& implementation : side.implementations) {
      Signature whole{{}, {}, reg_op.signature->attributes, reg_op.signature->has_attribute_order};
      for (const Attribute& each : *implementation.signature->attributes) {
        if (!whole.attributes || named.count(each.name) != 0) continue;
        whole.attributes->push_back(each);
        if (!implementation.signature->has_attribute_order) whole.has_attribute_order = false;
      }
      add_definition(completed, {reg_op.file, shared<Signature>(std::move(whole)), {}});
    }
  }
  return completed;
}

/// For two sides that each have a kernel on this SoC.
void compare_implemented(const Layers& left, const Layers& right, Comparison& result) {
  compare_definitions(left.implementations, right.implementations, result,
                      [](const Definition& one, const Definition& other, Comparison& pair) {
                        compare_operands(signature_in(one), signature_in(other), pair);
                        compare_shared_attributes(signature_in(one), signature_in(other), pair);
                      });
  // Either both prototypes gain their kernel's extra attributes, or neither does. If one kernel's
  // attributes are unknown, the other's would look like a difference although both may have them.
  const auto hides_attributes = [](const Definition& each) {
    return !signature_in(each).attributes;
  };
  const bool can_complete =
      !any(left.implementations, hides_attributes) && !any(right.implementations, hides_attributes);
  const auto prototypes = can_complete ? completed_prototypes_of : prototypes_of;
  const std::size_t known = result.differences.size();
  compare_definitions(prototypes(left), prototypes(right), result,
                      [](const Definition& one, const Definition& other, Comparison& pair) {
                        compare_attributes(signature_in(one), signature_in(other), pair);
                      });
  // Say that the value is from a `REG_OP`. Otherwise the user would look for it in the OpDef or
  // the list, which may well have another.
  for (std::size_t at = known; at < result.differences.size(); ++at) {
    Difference& each = result.differences[at];
    if (each.topic == Difference::Topic::presence) continue;
    if (!left.reg_ops.empty() && each.left.place.empty()) each.left.place = "its REG_OP";
    if (!right.reg_ops.empty() && each.right.place.empty()) each.right.place = "its REG_OP";
  }
}

/// A `REG_OP` cannot say that an output is optional, so that must not count against one.
Signature without_optional_outputs(Signature signature) {
  if (!signature.outputs) return signature;
  for (Operand& each : *signature.outputs) {
    if (each.param == Param::optional) each.param = Param::required;
  }
  return signature;
}

/// The dtypes of a `REG_OP` are those of all SoCs and engines together, and so not any one
/// kernel's.
Signature without_dtypes(Signature signature) {
  for (std::optional<std::vector<Operand>>* operands : {&signature.inputs, &signature.outputs}) {
    if (!*operands) continue;
    for (Operand& each : **operands) each.dtypes.reset();
  }
  return signature;
}

/// Marks as unread each aspect in which a side's kernel disagrees with its own `REG_OP`. Equal
/// prototypes then do not show that the kernels agree.
void note_disagreements(const Layers& side, Comparison& result) {
  for (const Definition& reg_op : side.reg_ops) {
    Comparison own;
    for (const Definition& kernel : side.implementations) {
      compare_operands(without_optional_outputs(signature_in(kernel)), *reg_op.signature, own);
      // Only the kernel has this SoC's operands, so a gap in those is a gap in the result. The
      // prototype has the attributes, so it does not matter what the kernel leaves unsaid of them.
      append(result.unread, std::exchange(own.unread, {}));
      compare_attributes(signature_in(kernel), *reg_op.signature, own);
      own.unread.clear();
    }
    // These are for another SoC or engine, so only their operands tell anything here.
    for (const Definition& other : side.implementations.empty() ? side.stand_ins : Definitions())
      compare_operands(without_dtypes(without_optional_outputs(signature_in(other))),
                       *reg_op.signature, own);
    for (const Difference& each : own.differences) {
      // The kernel is on the left. If it only lacks an attribute, that is no disagreement.
      if (each.topic != Difference::Topic::presence || !each.left.values.empty())
        result.unread.push_back(each.aspect);
    }
  }
}

/// For two sides of which at most one has a kernel on this SoC, so that prototypes must stand in.
void compare_unimplemented(const Layers& left, const Layers& right, Comparison& result) {
  const bool has_no_reg_op = left.reg_ops.empty() && right.reg_ops.empty();
  const bool has_two_reg_ops = !left.reg_ops.empty() && !right.reg_ops.empty();
  const auto comparable = [&](const Definition& prototype, const Layers& side) {
    Signature signature = signature_in(prototype);
    // An older snapshot recorded only a prototype's attribute names, in no order, which is how it
    // is
    // known here. Its inputs and outputs are then those of the list.
    if (!signature.has_attribute_order && !side.implementations.empty()) {
      signature.inputs = signature_in(side.implementations.front()).inputs;
      signature.outputs = signature_in(side.implementations.front()).outputs;
    }
    if (!has_no_reg_op) signature = without_optional_outputs(std::move(signature));
    // The dtypes of a `REG_OP` cover all SoCs, so they can only be compared with another's.
    return has_two_reg_ops ? signature : without_dtypes(std::move(signature));
  };
  compare_definitions(prototypes_of(left), prototypes_of(right), result,
                      [&](const Definition& one, const Definition& other, Comparison& pair) {
                        compare_operands(comparable(one, left), comparable(other, right), pair);
                        compare_attributes(signature_in(one), signature_in(other), pair);
                      });
  note_disagreements(left, result);
  note_disagreements(right, result);
}

/// Both layers, or several definitions, often show one difference.
void remove_repeated(Differences& differences) {
  using Values = std::vector<std::string>;
  std::set<std::tuple<std::string, Values, Values>> seen;
  remove_where(differences, [&](const Difference& each) {
    return !seen.emplace(reviewed_line(each), each.left.values, each.right.values).second;
  });
}

}  // namespace

Comparison compare_layers(const Layers& left, const Layers& right) {
  Comparison result;
  if (!left.implementations.empty() && !right.implementations.empty()) {
    compare_implemented(left, right, result);
  } else if (left.has_operator && right.has_operator) {
    compare_unimplemented(left, right, result);
  }
  compare_definitions(left.apis, right.apis, result,
                      [](const Definition& one, const Definition& other, Comparison& pair) {
                        compare_parameters(one.parameters.get(), other.parameters.get(), pair);
                      });
  sort_unique(result.compared);
  sort_unique(result.unread);
  if (result.differences.size() > 1) remove_repeated(result.differences);
  // Breaking differences come first, then defaults, and dtypes last.
  const auto rank = [](const Difference& each) {
    return is_breaking(each.aspect) ? 0 : each.aspect == Aspect::defaults ? 1 : 2;
  };
  std::stable_sort(
      result.differences.begin(), result.differences.end(),
      [&](const Difference& one, const Difference& other) { return rank(one) < rank(other); });
  return result;
}

bool has_breaking_difference(const Comparison& comparison) {
  return !comparison.differences.empty() && is_breaking(comparison.differences.front().aspect);
}

}  // namespace optype_collector::internal
