#pragma once

#include <string>
#include <vector>

#include "formats/allow_file.h"
#include "model/diagnostics.h"

namespace optype_collector::internal {

/// None if `path` is empty. It adds an error for a file that cannot be read.
std::vector<AllowEntry> load_allow_entries(const std::string& path, Diagnostics& diagnostics);

/// What `--write-allow` writes to `path`. The settings and reasons in a file that it replaces are
/// kept. If they cannot be read, that is added to `errors`.
std::string baseline_text(std::vector<AllowEntry> baseline, const std::string& path,
                          Diagnostics& errors);

}  // namespace optype_collector::internal
