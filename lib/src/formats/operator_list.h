#pragma once

#include <string>
#include <string_view>

#include "formats/bytes.h"
#include "model/declarations.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// The operators of a built package's JSON list, sorted by name and without repeats. Each has the
/// offset and length of its object, for `read_list_entry`. `buffer` is scratch space. Throws
/// InputError.
Declarations read_operator_list(Bytes& file, Kind kind, std::string& buffer);

/// The same by nlohmann_json alone: the reference that tests and the fuzzer compare with.
Declarations read_operator_list_unskimmed(std::string_view text, Kind kind);

}  // namespace optype_collector::internal
