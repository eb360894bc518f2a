#include "formats/listed_signature.h"

#include <map>

#include "formats/json_skimmer.h"
#include "model/signature_spelling.h"
#include "optype_collector/names.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

constexpr std::string_view kAttributeSlot = "attr_";

/// Whether `key` is `stem` and a number, as `input0` is.
bool is_numbered(std::string_view key, std::string_view stem) {
  return key.size() > stem.size() && starts_with(key, stem) &&
         std::all_of(key.begin() + stem.size(), key.end(), is_digit);
}

/// Gathers an operator's fields, which a list writes as `"input0": {"name": "x"}` and an `.ini` as
/// `input0.name=x`. There `input0` is the *slot*, and `name` the *field*. Each method throws
/// InputError if there are too many inputs, outputs or attributes.
class ListedSignature {
 public:
  /// An input or output counts even if it has no field.
  void add_slot(std::string_view slot) { operand_at(slot); }

  void set(std::string_view slot, std::string_view field, std::string_view value) {
    if (Operand* operand = operand_at(slot)) {
      if (field == "name") operand->name = trim(value);
      if (field == "paramType") operand->param = listed_param(value);
      if (field == "dtype") operand->dtypes = dtypes_listed(value);
    } else if (slot == "attr" && field == "list") {
      attribute_list_ = value;
    } else if (starts_with(slot, kAttributeSlot)) {
      ListedAttribute& attribute = attributes_[std::string(slot.substr(kAttributeSlot.size()))];
      check_signature_size(attributes_.size());
      if (field == "type") attribute.type = value;
      if (field == "paramType") attribute.param = value;
      if (field == "defaultValue") attribute.default_text = value;
    }
  }

  [[nodiscard]] Signature finish() const {
    Signature signature{std::vector<Operand>(), std::vector<Operand>(), std::vector<Attribute>()};
    for (const auto& each : inputs_) signature.inputs->push_back(each.second);
    for (const auto& each : outputs_) signature.outputs->push_back(each.second);
    // `attr.list` says which attributes there are, and in what order. An `attr_…` slot only
    // describes one.
    for (std::string_view rest = attribute_list_; !rest.empty();) {
      const std::string_view name = trim(take_until(rest, ','));
      if (name.empty()) continue;
      const auto listed = attributes_.find(name);
      signature.attributes->push_back(listed == attributes_.end() ? Attribute{std::string(name)}
                                                                  : listed->second.named(name));
      check_signature_size(signature.attributes->size());
    }
    return signature;
  }

 private:
  /// Keyed by the length of the slot's name and then by that name, so `input10` follows `input9`.
  using Operands = std::map<std::pair<std::size_t, std::string>, Operand>;

  /// The slot's operand, which is added if it is new. Null if the slot is no input or output.
  Operand* operand_at(std::string_view slot) {
    const bool is_input = is_numbered(slot, "input");
    if (!is_input && !is_numbered(slot, "output")) return nullptr;
    Operands& operands = is_input ? inputs_ : outputs_;
    Operand& operand = operands[{slot.size(), std::string(slot)}];
    check_signature_size(operands.size());
    return &operand;
  }

  Operands inputs_;
  Operands outputs_;
  std::string attribute_list_;
  std::map<std::string, ListedAttribute, std::less<>> attributes_;
};

/// Turns the JSON events of one operator into fields. A key at depth 1 is a slot, and one at depth
/// 2 is a field of that slot.
class EntryCollector final : public JsonHandler {
 public:
  void key(std::string_view name) override {
    if (depth == 1) {
      listed_.add_slot(name);
      slot_ = name;
      field_.clear();
    } else if (depth == 2) {
      field_ = name;
    }
  }

  void string(std::string_view value) override {
    if (depth == 2) listed_.set(slot_, field_, value);
  }

  void scalar(const nlohmann::json& value) override {
    // A default may be written without quotes, as in `"defaultValue": 1`.
    if (field_ == "defaultValue" && !value.is_null()) string(value.dump());
  }

  [[nodiscard]] Signature finish() const { return listed_.finish(); }

 private:
  ListedSignature listed_;
  std::string slot_;
  std::string field_;
};

}  // namespace

std::optional<Param> listed_param(std::string_view word) {
  return param_named(lower_case(trim(word)));
}

Attribute ListedAttribute::named(std::string_view name) const {
  Attribute attribute{std::string(name), attribute_type_named(type)};
  // Some required attributes carry a value, which nothing ever falls back on. For an attribute that
  // is not said to be required and has no value, `has_default` stays unknown.
  if (listed_param(param) == Param::required) {
    attribute.has_default = false;
  } else if (default_text) {
    attribute.has_default = true;
    attribute.default_value = default_spelling(attribute.type, *default_text);
  }
  return attribute;
}

Details read_list_entry(std::string_view excerpt) {
  MemoryBytes bytes(excerpt);
  std::string buffer;
  return {std::make_shared<const Signature>(read_json<EntryCollector>(bytes, buffer))};
}

Details read_ini_section(std::string_view excerpt) {
  ListedSignature listed;
  while (!excerpt.empty()) {
    // Each `take_until` leaves the rest behind, so `input0.name=x` ends as slot `input0`, field
    // `name` and value `x`. A line such as `[Add]` names no known slot, and so is ignored.
    std::string_view value = take_line(excerpt);
    std::string_view field = trim(take_until(value, '='));
    const std::string_view slot = take_until(field, '.');
    listed.set(slot, field, value);
  }
  return {std::make_shared<const Signature>(listed.finish())};
}

}  // namespace optype_collector::internal
