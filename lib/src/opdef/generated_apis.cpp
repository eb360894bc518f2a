#include "opdef/generated_apis.h"

#include <array>
#include <set>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// How an API takes an input that has `.ValueDepend`.
enum class ValuesAs { arrays, tensors };

/// Empty if it is unknown.
std::string c_type_of_attribute(std::string_view type) {
  constexpr std::array<std::pair<std::string_view, const char*>, 7> kTypes = {
      {{"str", "char*"},
       {"bool", "bool"},
       {"float", "double"},
       {"int", "int64_t"},
       {"listBool", "aclBoolArray*"},
       {"listFloat", "aclFloatArray*"},
       {"listInt", "aclIntArray*"}}};
  for (const auto& [name, c_type] : kTypes) {
    if (name == type) return c_type;
  }
  return {};
}

/// Empty if it is unknown.
std::string c_type_of_operand(const DraftItem& item) {
  if (item.is_scalar) return "aclScalar*";
  if (item.is_scalar_list) return "aclScalarList*";
  if (!item.param) return {};
  return item.param == Param::dynamic ? "aclTensorList*" : "aclTensor*";
}

/// The type of the array that stands for an input with these dtypes; empty if it is unknown.
std::string c_type_of_values(const std::optional<std::vector<std::string>>& dtypes) {
  if (!dtypes) return {};
  if (dtypes->size() == 1 && dtypes->front() == "float32") return "aclFloatArray*";
  if (dtypes->size() == 1 && dtypes->front() == "bool") return "aclBoolArray*";
  const auto is_no_integer = [](const std::string& dtype) {
    return !starts_with(dtype, "int") && !starts_with(dtype, "uint");
  };
  return any(*dtypes, is_no_integer) ? "" : "aclIntArray*";
}

/// The parameters of one version of the API: inputs, attributes, then outputs. An item that came
/// with a later version is left out. Nothing if any of them is unknown.
std::optional<Parameters> parameters_at(const OpDraft& draft, std::uint32_t version,
                                        ValuesAs values_as) {
  const DraftList& inputs = draft.operands.inputs;
  const DraftList& outputs = draft.operands.outputs;
  if (!inputs.is_known || !outputs.is_known || !draft.attributes.is_known ||
      !draft.unread_version.empty() || (inputs.items.empty() && outputs.items.empty())) {
    return std::nullopt;
  }
  Parameters parameters;
  const auto add = [&](const DraftItem& item, std::string type) {
    // An empty type stands for an unknown one, and makes the whole result unknown at the end.
    if (!item.is_form_known) parameters.emplace_back();
    // If `.Version` was called on the item more than once, the last call counts.
    if (item.versions.empty() || item.versions.back() <= version)
      parameters.push_back(std::move(type));
  };
  for (const DraftItem& item : inputs.items) {
    add(item, item.is_value_dependent && values_as == ValuesAs::arrays
                  ? c_type_of_values(dtypes_of(item, inputs))
                  : c_type_of_operand(item));
  }
  for (const DraftItem& item : draft.attributes.items) add(item, c_type_of_attribute(item.type));
  for (const DraftItem& item : outputs.items) {
    // An output that has the name of an input is written in place, and so gets no parameter of its
    // own, unless it is optional. One whose name or param is unknown is not taken to be in place.
    if (item.name.empty() || !item.param || item.param == Param::optional ||
        find_item(inputs, item.name) == nullptr)
      add(item, c_type_of_operand(item));
  }
  return contains(parameters, "") ? std::nullopt : std::optional(std::move(parameters));
}

}  // namespace

Declarations generated_apis(const std::string& optype, const OpDraft& draft) {
  // Version 0 is the API with no `V<n>` in its name, which is always generated.
  std::set<std::uint32_t> versions = {0};
  for (const DraftList* list : {&draft.operands.inputs, &draft.attributes}) {
    for (const DraftItem& item : list->items)
      versions.insert(item.versions.begin(), item.versions.end());
  }
  Declarations apis;
  const auto add = [&](std::uint32_t version, ValuesAs values_as) {
    FileDeclaration& api = apis.emplace_back(FileDeclaration{optype, Kind::aclnn});
    if (version != 0) api.name += "V" + std::to_string(version);
    if (values_as == ValuesAs::tensors) api.name += "Tensor";
    api.parameters = shared(parameters_at(draft, version, values_as));
  };
  for (const std::uint32_t version : versions) add(version, ValuesAs::arrays);
  // The API that takes tensors is named after the highest version, so that must be known.
  if (draft.unread_version.empty() && draft.may_depend_on_values)
    add(*versions.rbegin(), ValuesAs::tensors);
  return apis;
}

std::optional<Parameters> generated_parameters(const Signature& signature) {
  if (!signature.inputs || !signature.outputs || !signature.attributes) return std::nullopt;
  OpDraft draft;
  for (const Operand& each : *signature.inputs)
    draft.operands.inputs.items.push_back({each.name, each.param});
  for (const Operand& each : *signature.outputs)
    draft.operands.outputs.items.push_back({each.name, each.param});
  for (const Attribute& each : *signature.attributes)
    draft.attributes.items.emplace_back().type = each.type;
  // Each output is looked for among the inputs, so the limit keeps a huge signature from being
  // slow.
  constexpr std::size_t kMostInputs = 512;
  return signature.inputs->size() > kMostInputs ? std::nullopt
                                                : parameters_at(draft, 0, ValuesAs::arrays);
}

}  // namespace optype_collector::internal
