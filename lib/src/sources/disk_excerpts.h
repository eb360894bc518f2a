#pragma once

#include <string>

#include "formats/bytes.h"
#include "model/excerpts.h"

namespace optype_collector::internal {

/// Fetches from the file at `path`, for as long as it has the size and the time that `file` has.
Excerpts::Fetch excerpts_on_disk(const std::string& path, const Bytes& file);

}  // namespace optype_collector::internal
