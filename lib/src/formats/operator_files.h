#pragma once

// The files other than C++ that declare operators.

#include <optional>
#include <string>
#include <string_view>

#include "formats/bytes.h"
#include "model/declarations.h"

namespace optype_collector::internal {

/// The operators of an ops-info file, by name and without repeats. Each has the offset and length
/// of its object, for `read_list_entry`. Throws InputError.
Declarations read_operator_list(Bytes& file, Kind kind, std::string& buffer);

/// The same by nlohmann_json alone: the reference that tests and the fuzzer compare with.
Declarations read_operator_list_unskimmed(std::string_view text, Kind kind);

// The operator descriptions that a project writes by hand, and its build turns into lists.
// Both readers throw InputError.

/// Each section of an `op_info_cfg` file. Unless it `is_list` for certain, a section needs an
/// `input0.`, `output0.` or `opInfo.` key.
Declarations read_op_info_ini(std::string_view text, Kind kind, bool is_list = true);

/// Each top-level key of an `op_kernel_aicpu` file whose value has `opInfo`.
Declarations read_aicpu_info(std::string_view text);

/// The operators of an msOpGen prototype file, `[{"op": "Name"}, ...]`, each with its signature and
/// the parameters of its generated API. Throws InputError.
Declarations read_prototype_file(std::string_view text);

/// A prototype for each class that has `@register_op_impl(op_type="Name")`. On a function, that is
/// some project's own decorator. Throws InputError, also if a name is no plain string.
Declarations read_python_operators(std::string_view text);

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
