#pragma once

#include <string_view>

#include "model/declarations.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

// The operator descriptions that a project writes by hand, and its build turns into lists.
// Both readers throw InputError.

/// Each section of an `op_info_cfg` file. Unless it `is_list` for certain, a section needs an
/// `input0.`, `output0.` or `opInfo.` key.
Declarations read_op_info_ini(std::string_view text, Kind kind, bool is_list = true);

/// Each top-level key of an `op_kernel_aicpu` file whose value has `opInfo`.
Declarations read_aicpu_info(std::string_view text);

}  // namespace optype_collector::internal
