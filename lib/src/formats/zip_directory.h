#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/bytes.h"

namespace optype_collector::internal {

/// The names of a zip's members, in the order of their data.
///
/// unzip and pip go by the central directory, and libarchive by each member's local header. This
/// throws InputError unless the two agree, since we would check other files than get installed.
std::vector<std::string> read_zip_names(Bytes& zip, std::uint64_t max_members);

}  // namespace optype_collector::internal
