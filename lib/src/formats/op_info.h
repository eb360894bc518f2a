#pragma once

// The operator descriptions that a project writes itself, and that its build turns into lists.

#include <string_view>

#include "model/declarations.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// What an `.ini` file may hold, going by its folder.
enum class IniContent {
  operators,  ///< each section is one
  anything,   ///< a section is an operator only if it has an `input0.`, `output0.` or `opInfo.` key
};

/// The operators of an `.ini` file in `op_info_cfg`. Throws InputError.
Declarations read_op_info_ini(std::string_view text, Kind kind,
                              IniContent content = IniContent::operators);

/// Each top-level key of an `op_kernel_aicpu` file whose value has `opInfo`. Throws InputError.
Declarations read_aicpu_info(std::string_view text);

}  // namespace optype_collector::internal
