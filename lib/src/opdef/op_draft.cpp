#include "opdef/op_draft.h"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "cpp/words.h"
#include "model/signature_spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::optional<Param> param_of_option(std::string_view option) {
  if (option == "REQUIRED") return Param::required;
  if (option == "OPTIONAL" || option == "VIRTUAL") return Param::optional;
  return option == "DYNAMIC" ? std::optional(Param::dynamic) : std::nullopt;
}

/// What stands between the parentheses of `name(…)`.
Expression arguments_of(Expression call) { return call.between(2, call.size() - 1); }

/// Applies `Follow("x", what)`, by which an item takes the dtypes, format or shape of an input.
void follow(DraftItem& item, const std::vector<Expression>& arguments, const CppValues& values,
            Certainty certainty) {
  const std::string_view what = arguments.size() > 1 ? values.enumerator(arguments[1]) : "ALL";
  // Only dtypes are part of a signature, so following a format or a shape changes nothing.
  if (arguments.empty() || what == "FORMAT" || what == "SHAPE") return;
  item.has_dtypes = true;
  item.dtypes.reset();
  const bool is_known = certainty == Certainty::sure && (what == "ALL" || what == "DTYPE");
  item.follows = is_known ? values.spelled("str", arguments[0]).value_or("") : "";
}

/// The item that has the dtypes which this one follows.
const DraftItem& leader_of(const DraftItem& item, const DraftList& inputs) {
  // The limit ends the search if inputs follow each other in a circle.
  constexpr int kLongestChain = 8;
  const DraftItem* leader = &item;
  for (int step = 0; step < kLongestChain && !leader->follows.empty(); ++step) {
    const DraftItem* const next = find_item(inputs, leader->follows);
    if (next == nullptr) break;
    leader = next;
  }
  return *leader;
}

/// The list with a config's overrides, as CANN merges them: the config's `param` always counts, and
/// its dtypes if it has any. An item that has `Follow("x")` takes the dtypes that `x` had before
/// the merge. But if those come from a `DataTypeList`, it goes on following `x`, and so sees the
/// override.
DraftList merged(DraftList list, const DraftList& config, const DraftList& inputs) {
  for (DraftItem& item : list.items) {
    if (const DraftItem& leader = leader_of(item, inputs); !leader.has_dtype_list) {
      item.dtypes = leader.dtypes;
      item.follows.clear();
    }
    const DraftItem* const other = find_item(config, item.name);
    if (!config.is_known) {
      forget_fields(item);
    } else if (other != nullptr) {
      item.param = other->param;
      item.to = other->to;
      if (other->has_dtypes) item.dtypes = other->dtypes;
      if (other->has_dtypes) item.follows = other->follows;
    }
  }
  // CANN appends an item that only the config names.
  for (const DraftItem& other : config.items) {
    if (find_item(list, other.name) != nullptr) continue;
    list.is_known = list.is_known && config.is_known;
    list.items.push_back(other);
  }
  return list;
}

/// Makes `list` stand for either of the two. If they differ, it becomes unknown and gets the items
/// of both.
void blend_lists(DraftList& list, const DraftList& other) {
  const auto are_alike = [](const DraftItem& a, const DraftItem& b) {
    return std::tie(a.name, a.param, a.has_dtypes, a.dtypes, a.follows, a.to) ==
           std::tie(b.name, b.param, b.has_dtypes, b.dtypes, b.follows, b.to);
  };
  list.is_known = list.is_known && other.is_known &&
                  std::equal(list.items.begin(), list.items.end(), other.items.begin(),
                             other.items.end(), are_alike);
  for (const DraftItem& item : other.items) {
    if (!list.is_known && find_item(list, item.name) == nullptr) list.items.push_back(item);
  }
}

std::optional<std::vector<Operand>> operands_of(const DraftList& list, const DraftList& inputs) {
  if (!list.is_known) return std::nullopt;
  return mapped(list.items, [&](const DraftItem& item) {
    return Operand{item.name, item.param, dtypes_of(item, inputs)};
  });
}

/// The attribute as the build lists it. A required one loses its value, and an optional one with no
/// value gets the zero of its type.
Attribute attribute_of(const DraftItem& item) {
  if (item.param == Param::required) return {item.name, item.type, false};
  if (!item.param || item.type.empty()) return {item.name, item.type};
  if (item.has_value) return {item.name, item.type, true, item.value};
  const char* zero = starts_with(item.type, "list") ? "{}" : item.type == "str" ? "" : "0";
  return {item.name, item.type, true, default_spelling(item.type, zero)};
}

}  // namespace

void apply_call(DraftItem& item, Effect effect, Expression call, const CppValues& values,
                Certainty certainty) {
  const bool is_sure = certainty == Certainty::sure;
  const Expression arguments = arguments_of(call);
  if (effect == Effect::param) {
    item.param = is_sure ? param_of_option(values.enumerator(arguments)) : std::nullopt;
  } else if (effect == Effect::dtypes || effect == Effect::dtype_list) {
    item.has_dtypes = true;
    item.has_dtype_list = effect == Effect::dtype_list;
    item.dtypes = is_sure ? values.dtypes(arguments) : std::nullopt;
  } else if (effect == Effect::follow) {
    follow(item, arguments.items(), values, certainty);
  } else if (effect == Effect::to) {
    const std::string dtype(values.enumerator(arguments));
    // The argument is an input's name, as in `To("x")`, or a dtype, as in `To(ge::DT_FLOAT)`.
    item.to = is_sure ? values.spelled("str", arguments).value_or(dtype) : "";
  } else if (effect == Effect::value) {
    item.type = is_sure ? attribute_type_named(call[0]) : "";
    // A call with no argument, such as `.Int()`, sets the type and keeps any earlier value.
    item.has_value = item.has_value || !arguments.empty();
    if (!arguments.empty()) item.value = values.spelled(item.type, arguments);
  } else if (effect == Effect::unknown) {
    // A method in capitals may be a macro that stands for any calls on the item.
    if (is_macro_name(call[0])) forget_fields(item);
  } else if (effect == Effect::scalar || effect == Effect::scalar_list ||
             effect == Effect::version || effect == Effect::value_depend) {
    item.is_form_known = item.is_form_known && is_sure;
    item.is_scalar = item.is_scalar || effect == Effect::scalar;
    item.is_scalar_list = item.is_scalar_list || effect == Effect::scalar_list;
    if (effect == Effect::value_depend)
      item.is_value_dependent =
          values.enumerator(arguments.between(0, arguments.find(","))) != "IGNORE";
  }
}

bool add_version(DraftItem& item, Expression call, const CppValues& values) {
  const std::string digits = values.spelled("int", arguments_of(call)).value_or("");
  std::uint32_t version = 0;
  const char* end = digits.data() + digits.size();
  const std::from_chars_result read = std::from_chars(digits.data(), end, version);
  // A number that cannot be read is kept as 0, and the result tells the caller of that.
  item.versions.push_back(version);
  return read.ec == std::errc() && read.ptr == end;
}

void forget_fields(DraftItem& item) {
  item.param.reset();
  item.is_form_known = false;
  item.has_dtypes = true;
  item.dtypes.reset();
  item.follows.clear();
  item.to.reset();
  item.type.clear();
}

const DraftItem* find_item(const DraftList& list, std::string_view name) {
  return first_where(list.items, [&](const DraftItem& item) { return item.name == name; });
}

void blend(DraftOperands& config, const DraftOperands& other) {
  blend_lists(config.inputs, other.inputs);
  blend_lists(config.outputs, other.outputs);
}

Dtypes dtypes_of(const DraftItem& item, const DraftList& inputs) {
  // `Scalar().To(…)` replaces the item's own dtypes, by one `DT_…` or by those of the input that it
  // names. A chain of two `To`s is not followed, and gives unknown dtypes.
  if (!item.to) return leader_of(item, inputs).dtypes;
  if (starts_with(*item.to, "DT_")) return dtypes_named({*item.to});
  const DraftItem* const named = item.to->empty() ? nullptr : find_item(inputs, *item.to);
  return named != nullptr && !named->to ? leader_of(*named, inputs).dtypes : std::nullopt;
}

Signature signature_of(const OpDraft& draft, const DraftOperands& config) {
  const DraftList inputs = merged(draft.operands.inputs, config.inputs, draft.operands.inputs);
  const DraftList outputs = merged(draft.operands.outputs, config.outputs, draft.operands.inputs);
  // An operator with neither inputs nor outputs most likely gets them from code that we cannot see.
  if (inputs.items.empty() && outputs.items.empty()) return {};
  Signature signature{operands_of(inputs, inputs), operands_of(outputs, inputs)};
  if (!draft.attributes.is_known) return signature;
  signature.attributes = mapped(draft.attributes.items, attribute_of);
  return signature;
}

}  // namespace optype_collector::internal
