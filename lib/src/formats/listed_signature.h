#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "model/excerpts.h"

namespace optype_collector::internal {

/// An attribute as a list or an msOpGen prototype words it. A field that is missing is nothing.
struct ListedAttribute {
  std::string type;
  std::string param;
  std::optional<std::string> default_text;

  [[nodiscard]] Attribute named(std::string_view name) const;
};

/// `required`, `optional` or `dynamic`, in any letter case.
std::optional<Param> listed_param(std::string_view word);

/// Gathers an operator's fields, which a list writes as `"input0": {"name": "x"}` and an `.ini` as
/// `input0.name=x`. There `input0` is the slot. Each member throws InputError past the limit.
class ListedSignature {
 public:
  /// An input or output counts even if it has no field.
  void add_slot(std::string_view slot);
  void set(std::string_view slot, std::string_view field, std::string_view value);

  [[nodiscard]] Signature finish() const;

 private:
  /// By the count of their number's digits and then by those, so `input10` follows `input9`.
  using Operands = std::map<std::pair<std::size_t, std::string>, Operand>;

  /// Null if the slot is no input or output.
  Operand* operand_at(std::string_view slot);

  Operands inputs_;
  Operands outputs_;
  std::string attribute_list_;
  std::map<std::string, ListedAttribute, std::less<>> attributes_;
};

/// Reads the JSON object of one operator of an AI Core list.
Details read_list_entry(std::string_view excerpt);

}  // namespace optype_collector::internal
