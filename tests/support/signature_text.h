#pragma once

#include <optional>
#include <string>
#include <vector>

#include "optype_collector/signature.h"
#include "util/text.h"

namespace optype_collector::internal {

/// `x:float32, bias?:~, list*:int8`, where `~` is what is unknown.
inline std::string operands_text(const std::optional<std::vector<Operand>>& operands) {
  if (!operands) return "~";
  std::vector<std::string> items;
  for (const Operand& each : *operands) {
    const char* mark = each.param == Param::optional  ? "?"
                       : each.param == Param::dynamic ? "*"
                       : each.param                   ? ""
                                                      : "~";
    items.push_back(each.name + mark + ":" + (each.dtypes ? join(*each.dtypes, "|") : "~"));
  }
  return join(items);
}

/// `k:int, eps:float=0.5, mode:str=~`; an attribute that may or may not have a default ends in `~`.
inline std::string attributes_text(const std::optional<std::vector<Attribute>>& attributes) {
  if (!attributes) return "~";
  std::vector<std::string> items;
  for (const Attribute& each : *attributes) {
    items.push_back(each.name + ":" + each.type + (each.has_default ? "" : "~"));
    if (each.has_default == true) items.back() += "=" + each.default_value.value_or("~");
  }
  return join(items);
}

inline std::string signature_text(const Signature& signature) {
  return "(" + operands_text(signature.inputs) + ") -> (" + operands_text(signature.outputs) +
         ") [" + attributes_text(signature.attributes) + "]";
}

}  // namespace optype_collector::internal
