#include "opdef/op_draft.h"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "model/signature_spelling.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::optional<Param> param_of_option(std::string_view option) {
  if (option == "REQUIRED") return Param::required;
  if (option == "OPTIONAL" || option == "VIRTUAL") return Param::optional;
  return option == "DYNAMIC" ? std::optional(Param::dynamic) : std::nullopt;
}

std::optional<std::uint32_t> version_in(const std::optional<std::string>& digits) {
  if (!digits) return std::nullopt;
  std::uint32_t version = 0;
  const char* end = digits->data() + digits->size();
  const std::from_chars_result read = std::from_chars(digits->data(), end, version);
  return read.ec == std::errc() && read.ptr == end ? std::optional(version) : std::nullopt;
}

void follow(DraftItem& item, const std::vector<Expression>& arguments, const CppValues& values,
            bool is_certain) {
  const std::string_view what = arguments.size() > 1 ? values.enumerator(arguments[1]) : "ALL";
  if (arguments.empty() || what == "FORMAT" || what == "SHAPE") return;
  item.has_dtypes = true;
  item.dtypes.reset();
  const bool is_known = is_certain && (what == "ALL" || what == "DTYPE");
  item.follows = is_known ? values.spelled("str", arguments[0]).value_or("") : "";
}

/// As CANN merges them: the config's `param` always counts, and its dtypes if it has any.
DraftList merged(DraftList list, const DraftList& config) {
  for (DraftItem& item : list.items) {
    const DraftItem* const other = find_item(config, item.name);
    if (!config.is_known) {
      forget_fields(item);
    } else if (other != nullptr) {
      item.param = other->param;
      if (other->has_dtypes) item.dtypes = other->dtypes;
      if (other->has_dtypes) item.follows = other->follows;
    }
  }
  for (const DraftItem& other : config.items) {
    if (find_item(list, other.name) != nullptr) continue;
    list.is_known = list.is_known && config.is_known;
    list.items.push_back(other);
  }
  return list;
}

std::optional<std::vector<Operand>> operands_of(const DraftList& list, const DraftList& inputs) {
  if (!list.is_known) return std::nullopt;
  std::vector<Operand> operands;
  operands.reserve(list.items.size());
  for (const DraftItem& item : list.items)
    operands.push_back({item.name, item.param, dtypes_of(item, inputs)});
  return operands;
}

/// The build drops the value of a required attribute.
Attribute attribute_of(const DraftItem& item) {
  if (item.param == Param::required) return {item.name, item.type, false};
  if (!item.param || !item.has_value) return {item.name, item.type};
  return {item.name, item.type, true, item.value};
}

}  // namespace

void apply_call(DraftItem& item, std::string_view call, Expression arguments,
                const CppValues& values, bool is_certain) {
  if (call == "ParamType" || call == "AttrType") {
    item.param = is_certain ? param_of_option(values.enumerator(arguments)) : std::nullopt;
  } else if (call == "DataType" || call == "DataTypeList") {
    item.has_dtypes = true;
    item.dtypes = is_certain ? values.dtypes(arguments) : std::nullopt;
  } else if (call == "Follow") {
    follow(item, arguments.items(), values, is_certain);
  } else if (call == "Version") {
    item.version = version_in(values.spelled("int", arguments));
    item.is_form_known = item.is_form_known && is_certain;
  } else if (call == "Scalar" || call == "ScalarList") {
    (call == "Scalar" ? item.is_scalar : item.is_scalar_list) = true;
    item.is_form_known = item.is_form_known && is_certain;
  } else if (call == "ValueDepend") {
    const std::string_view option = values.enumerator(arguments.between(0, arguments.find(",")));
    item.is_value_dependent = option != "IGNORE";
    item.is_form_known = item.is_form_known && is_certain;
  } else if (is_macro_name(call)) {
    forget_fields(item);
  } else if (call.find("Format") == std::string_view::npos && !ends_with(call, "Contiguous")) {
    std::string type = attribute_type_named(call);
    if (type.empty()) return;
    item.has_value = is_certain && !arguments.empty();
    item.value = values.spelled(type, arguments);
    item.type = is_certain ? std::move(type) : "";
  }
}

void forget_fields(DraftItem& item) {
  item.param.reset();
  item.is_form_known = false;
  item.has_dtypes = true;
  item.dtypes.reset();
  item.follows.clear();
  item.type.clear();
}

const DraftItem* find_item(const DraftList& list, std::string_view name) {
  for (const DraftItem& item : list.items) {
    if (item.name == name) return &item;
  }
  return nullptr;
}

bool operator==(const DraftOperands& left, const DraftOperands& right) {
  const auto are_alike = [](const DraftList& one, const DraftList& other) {
    return one.is_known == other.is_known &&
           std::equal(one.items.begin(), one.items.end(), other.items.begin(), other.items.end(),
                      [](const DraftItem& a, const DraftItem& b) {
                        return std::tie(a.name, a.param, a.has_dtypes, a.dtypes, a.follows) ==
                               std::tie(b.name, b.param, b.has_dtypes, b.dtypes, b.follows);
                      });
  };
  return are_alike(left.inputs, right.inputs) && are_alike(left.outputs, right.outputs);
}

bool overrides_nothing(const DraftOperands& config) {
  return config.inputs.is_known && config.outputs.is_known && config.inputs.items.empty() &&
         config.outputs.items.empty();
}

const std::optional<std::vector<std::string>>& dtypes_of(const DraftItem& item,
                                                         const DraftList& inputs) {
  constexpr int kLongestChain = 8;
  const DraftItem* leader = &item;
  for (int step = 0; step < kLongestChain && !leader->follows.empty(); ++step) {
    const DraftItem* const next = find_item(inputs, leader->follows);
    if (next == nullptr) break;
    leader = next;
  }
  return leader->dtypes;
}

Signature signature_of(const OpDraft& draft, const DraftOperands& config) {
  std::optional<DraftOperands> changed;
  if (!overrides_nothing(config)) {
    changed = {merged(draft.operands.inputs, config.inputs),
               merged(draft.operands.outputs, config.outputs)};
  }
  const auto& [inputs, outputs] = changed ? *changed : draft.operands;
  // They are more likely added where we cannot see than absent.
  if (inputs.items.empty() && outputs.items.empty()) return {};
  Signature signature{operands_of(inputs, inputs), operands_of(outputs, inputs)};
  if (!draft.attributes.is_known) return signature;
  signature.attributes.emplace().reserve(draft.attributes.items.size());
  for (const DraftItem& item : draft.attributes.items)
    signature.attributes->push_back(attribute_of(item));
  return signature;
}

}  // namespace optype_collector::internal
