#include "analysis/signature_comparison.h"

#include <fmt/format.h>

#include <map>

#include "model/signature_spelling.h"
#include "model/spelling.h"
#include "optype_collector/names.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector {

bool is_breaking(Aspect aspect) { return aspect != Aspect::defaults && aspect != Aspect::dtypes; }

namespace internal {
namespace {

using Names = std::vector<std::string>;
using Operands = std::vector<Operand>;
using Attributes = std::vector<Attribute>;

/// The names of these items that `others` has too, or that it lacks, in their order.
template <typename Item>
Names names_among(const std::vector<Item>& items, const std::vector<Item>& others, bool is_shared) {
  Names known;
  for (const Item& each : others) known.push_back(each.name);
  sort_unique(known);
  Names names;
  for (const Item& each : items) {
    if (!each.name.empty() && contains_sorted(known, each.name) == is_shared)
      names.push_back(each.name);
  }
  return names;
}

bool are_all_named(const Operands& operands) {
  return !any(operands, [](const Operand& each) { return each.name.empty(); });
}

std::string operand_label(const char* noun, std::size_t index, const Operand& left,
                          const Operand& right) {
  const std::string& name = left.name.empty() ? right.name : left.name;
  return fmt::format("{} {}{}", noun, index + 1, name.empty() ? "" : " (" + name + ")");
}

std::string default_text(const Attribute& attribute) {
  if (attribute.has_default == false) return "none";
  if (!attribute.default_value) return "set";
  return attribute.type == "str" ? '"' + *attribute.default_value + '"' : *attribute.default_value;
}

class SideComparer {
 public:
  SideComparer(const ComparedSide& left, const ComparedSide& right) : left_(left), right_(right) {}

  SignatureComparison run() {
    if (left_.signature != nullptr && right_.signature != nullptr)
      compare_operators(*left_.signature, *right_.signature);
    if (left_.parameters != nullptr && right_.parameters != nullptr)
      compare_apis(*left_.parameters, *right_.parameters);
    sort_unique(result_.compared);
    std::stable_partition(result_.differences.begin(), result_.differences.end(),
                          [](const Difference& each) { return is_breaking(each.aspect); });
    return std::move(result_);
  }

 private:
  void compare_operators(const Signature& left, const Signature& right) {
    const bool knows_inputs = left.inputs && right.inputs;
    const bool knows_outputs = left.outputs && right.outputs;
    if (knows_inputs) compare_operands(Aspect::inputs, "input", *left.inputs, *right.inputs);
    if (knows_outputs) compare_operands(Aspect::outputs, "output", *left.outputs, *right.outputs);
    const bool operands_agree = result_.differences.empty();
    if (left.attributes && right.attributes) {
      compare_attributes(*left.attributes, *right.attributes,
                         left.has_attribute_order && right.has_attribute_order);
    }
    if (operands_agree && knows_inputs) compare_dtypes("input", *left.inputs, *right.inputs);
    if (operands_agree && knows_outputs) compare_dtypes("output", *left.outputs, *right.outputs);
  }

  void compare_operands(Aspect aspect, const char* noun, const Operands& left,
                        const Operands& right) {
    result_.compared.push_back(aspect);
    if (left.size() != right.size()) return differ_in_number(aspect, left, right);
    if (!compare_order(aspect, left, right) || !compare_places(aspect, noun, left, right)) return;
    for (std::size_t index = 0; index < left.size(); ++index) {
      const std::optional<Param>& one = left[index].param;
      const std::optional<Param>& other = right[index].param;
      if (!one || !other || one == other) continue;
      differ(aspect, operand_label(noun, index, left[index], right[index]) + " is " +
                         in_each(name_of(*one), name_of(*other)));
    }
  }

  /// Whether no name has moved to another place, which the order of those in common does not show.
  bool compare_places(Aspect aspect, const char* noun, const Operands& left,
                      const Operands& right) {
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < left.size(); ++index) {
      if (left[index].name != right[index].name && !right[index].name.empty())
        places.emplace(loose_spelling(right[index].name), index);
    }
    for (std::size_t index = 0; !places.empty() && index < left.size(); ++index) {
      const std::string name = loose_spelling(left[index].name);
      const auto found = places.find(name);
      if (found == places.end() || name == loose_spelling(right[index].name)) continue;
      differ(aspect,
             fmt::format("{} is {} {}", left[index].name, noun,
                         in_each(std::to_string(index + 1), std::to_string(found->second + 1))));
      return false;
    }
    return true;
  }

  void differ_in_number(Aspect aspect, const Operands& left, const Operands& right) {
    std::string phrase =
        fmt::format("{}: {}", name_of(aspect),
                    in_each(std::to_string(left.size()), std::to_string(right.size())));
    const bool left_has_more = left.size() > right.size();
    const Operands& more = left_has_more ? left : right;
    const Operands& fewer = left_has_more ? right : left;
    // Where the others are named differently too, the names do not say which ones are extra.
    const Names extra = names_among(more, fewer, false);
    if (are_all_named(fewer) && extra.size() == more.size() - fewer.size())
      phrase += fmt::format(" (only {} has {})", (left_has_more ? left_ : right_).owner,
                            join_some(extra));
    differ(aspect, std::move(phrase));
  }

  /// Whether the names that both sides have stand in one order.
  template <typename Item>
  bool compare_order(Aspect aspect, const std::vector<Item>& left, const std::vector<Item>& right) {
    Names one = names_among(left, right, true);
    Names other = names_among(right, left, true);
    if (one == other || one.size() != other.size()) return true;
    drop_common_ends(one, other);
    differ(aspect, fmt::format("{} stand in another order: {}", name_of(aspect),
                               in_each(bracketed(one), bracketed(other))));
    return false;
  }

  void compare_attributes(const Attributes& left, const Attributes& right, bool have_order) {
    result_.compared.push_back(Aspect::attributes);
    differ_in_extra_attributes(names_among(left, right, false), left_, right_);
    differ_in_extra_attributes(names_among(right, left, false), right_, left_);
    if (have_order) compare_order(Aspect::attributes, left, right);
    std::map<std::string_view, const Attribute*> by_name;
    for (const Attribute& each : right) by_name.emplace(each.name, &each);
    for (const Attribute& one : left) {
      const auto found = by_name.find(one.name);
      if (found == by_name.end()) continue;
      const Attribute& other = *found->second;
      if (!one.type.empty() && !other.type.empty() && one.type != other.type) {
        differ(Aspect::attributes,
               "attribute " + one.name + " is " + in_each(one.type, other.type));
      }
      compare_default(one, other);
    }
  }

  void differ_in_extra_attributes(const Names& extra, const ComparedSide& has,
                                  const ComparedSide& lacks) {
    if (extra.empty()) return;
    differ(Aspect::attributes, fmt::format("attributes in {} but not in {}: {}", has.owner,
                                           lacks.owner, join_some(extra)));
  }

  void compare_default(const Attribute& left, const Attribute& right) {
    if (!left.has_default || !right.has_default) return;
    bool are_equal = left.has_default == right.has_default;
    if (are_equal && *left.has_default) {
      if (!left.default_value || !right.default_value) return;
      are_equal = are_equal_defaults(left.type, *left.default_value, *right.default_value);
    }
    result_.compared.push_back(Aspect::defaults);
    if (are_equal) return;
    differ(Aspect::defaults, "the default of " + left.name + " is " +
                                 in_each(default_text(left), default_text(right)));
  }

  void compare_dtypes(const char* noun, const Operands& left, const Operands& right) {
    for (std::size_t index = 0; index < left.size(); ++index) {
      const std::optional<Names>& one = left[index].dtypes;
      const std::optional<Names>& other = right[index].dtypes;
      if (!one || !other) continue;
      result_.compared.push_back(Aspect::dtypes);
      Names parts;
      if (const Names extra = difference(*one, *other); !extra.empty())
        parts.push_back(fmt::format("{} only in {}", join(extra), left_.owner));
      if (const Names extra = difference(*other, *one); !extra.empty())
        parts.push_back(fmt::format("{} only in {}", join(extra), right_.owner));
      if (parts.empty()) continue;
      differ(Aspect::dtypes, operand_label(noun, index, left[index], right[index]) + " can be " +
                                 join(parts, ", and "));
    }
  }

  void compare_apis(Parameters left, Parameters right) {
    result_.compared.push_back(Aspect::api);
    // A stored list, or one that a program supplies, has its types as they were written.
    for (Parameters* types : {&left, &right}) {
      for (std::string& type : *types) type = parameter_type_spelling(type);
    }
    if (left == right) return;
    const std::string counts = in_each(std::to_string(left.size()), std::to_string(right.size()));
    const bool counts_agree = left.size() == right.size();
    const std::size_t number = drop_common_ends(left, right) + 1;
    const std::string where =
        left.empty() || right.empty()
            ? fmt::format("only {} has {} at place {}", (left.empty() ? right_ : left_).owner,
                          bracketed(left.empty() ? right : left), number)
            : fmt::format("from place {} they are {}", number,
                          in_each(bracketed(left), bracketed(right)));
    differ(Aspect::api, counts_agree ? "API parameters: " + where
                                     : fmt::format("API parameters: {}; {}", counts, where));
  }

  /// Returns how many items it took from the front.
  static std::size_t drop_common_ends(Names& left, Names& right) {
    const auto front = std::mismatch(left.begin(), left.end(), right.begin(), right.end());
    const auto dropped = static_cast<std::size_t>(front.first - left.begin());
    left.erase(left.begin(), front.first);
    right.erase(right.begin(), front.second);
    const auto back = std::mismatch(left.rbegin(), left.rend(), right.rbegin(), right.rend());
    left.erase(back.first.base(), left.end());
    right.erase(back.second.base(), right.end());
    return dropped;
  }

  static std::string bracketed(const Names& names) { return "(" + join_some(names, 6) + ")"; }

  [[nodiscard]] std::string in_each(const std::string& left, const std::string& right) const {
    return fmt::format("{} in {}, {} in {}", left, left_.owner, right, right_.owner);
  }

  void differ(Aspect aspect, std::string phrase) {
    result_.differences.push_back({aspect, std::move(phrase)});
  }

  const ComparedSide& left_;
  const ComparedSide& right_;
  SignatureComparison result_;
};

}  // namespace

SignatureComparison compare_signatures(const ComparedSide& left, const ComparedSide& right) {
  return SideComparer(left, right).run();
}

}  // namespace internal
}  // namespace optype_collector
