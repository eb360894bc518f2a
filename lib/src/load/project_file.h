#pragma once

#include <string>
#include <vector>
#include "formats/allow_file.h"
#include "model/diagnostics.h"
#include "model/project.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

// A project file is an allow file with settings. These read either from disk.

/// Finds the project file that `inputs.config` asks for, and puts its settings in place of the
/// inputs that were not given. If it cannot be used, `diagnostics` says why.
ProjectFile apply_project_file(Inputs& inputs, Diagnostics& diagnostics);

/// None if `path` is empty. It adds an error for a file that cannot be read.
std::vector<AllowEntry> load_allow_entries(const std::string& path, Diagnostics& diagnostics);

/// What `--write-allow` is to replace, as it was before the run.
struct ReplacedFile {
  std::string text = {};  ///< empty unless it is a regular file
  AllowFile content = {};
  Diagnostics diagnostics = {};  ///< with an error if writing over it would lose what it holds
};

ReplacedFile read_replaced_file(const std::string& path);

}  // namespace optype_collector::internal
