#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/declarations.h"
#include "optype_collector/signature.h"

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

// These read one operator's excerpt, and throw InputError.

/// Its JSON object in an AI Core list.
Details read_list_entry(std::string_view excerpt);
/// Its section of an `op_info_cfg` file.
Details read_ini_section(std::string_view excerpt);

}  // namespace optype_collector::internal
