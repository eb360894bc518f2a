#pragma once

// Reads an operator's signature from a list of operators, in JSON or as an `.ini` file.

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

  /// The attribute that these fields describe, under this name.
  [[nodiscard]] Attribute named(std::string_view name) const;
};

/// `required`, `optional` or `dynamic`, in any letter case.
std::optional<Param> listed_param(std::string_view word);

/// The signature in one operator's JSON object of an AI Core list. Throws InputError.
Details read_list_entry(std::string_view excerpt);
/// The signature in one operator's section of an `op_info_cfg` file. Throws InputError.
Details read_ini_section(std::string_view excerpt);

}  // namespace optype_collector::internal
