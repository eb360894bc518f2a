#pragma once

#include <optional>
#include <string>
#include <vector>

#include "formats/allow_file.h"
#include "model/diagnostics.h"

namespace optype_collector::internal {

/// The entries of an allow or project file; none if `path` is empty. It adds an error for a file
/// that cannot be read.
std::vector<AllowEntry> load_allow_entries(const std::string& path, Diagnostics& diagnostics);

/// What `--write-allow` is to change, as it was before the run.
struct ReplacedFile {
  std::string text = {};  ///< empty unless it is a regular file
  std::vector<AllowEntry> entries = {};
  std::optional<Diagnostic> failure = {};  ///< set if writing over it would lose what it holds
};

/// Reads the file that `--write-allow` names, which need not exist.
ReplacedFile read_replaced_file(const std::string& path);

}  // namespace optype_collector::internal
