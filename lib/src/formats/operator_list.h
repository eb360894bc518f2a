#pragma once

#include <string_view>

#include "formats/declaration.h"

namespace optype_collector::internal {

/// The operators of an ops-info file, by name and without repeats. Throws InputError.
Declarations read_operator_list(std::string_view text);

/// The same by nlohmann_json alone: the reference that tests and the fuzzer compare with.
Declarations read_operator_list_unskimmed(std::string_view text);

}  // namespace optype_collector::internal
