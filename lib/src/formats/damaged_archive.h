#pragma once

#include <string_view>

#include "model/diagnostics.h"

namespace optype_collector::internal {

/// The error for an archive that is cut short or corrupt. `cause` is shown in parentheses.
InputError damaged_archive(std::string_view cause);

}  // namespace optype_collector::internal
