#pragma once

// The settings of a project file. Its entries are read by `allow_entries.h`.

#include <optional>
#include <string>
#include <vector>

#include "formats/allow_file.h"
#include "model/workspace_state.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

/// Finds the project file that `inputs.config` asks for, and puts its settings in place of the
/// inputs that were not given. If it cannot be used, `diagnostics` says why.
ProjectFile apply_project_file(Inputs& inputs, Diagnostics& diagnostics);

/// A note for each PATH that has a project file of its own, other than the one that was applied.
Diagnostics find_unused_project_files(const std::vector<std::string>& paths,
                                      const ProjectFile& applied);

/// The base is read with today's settings, so a conflict that a new setting reveals looks old and
/// is allowed. This gives a warning if today's file checks more than the base's, or another CANN.
std::optional<Diagnostic> compare_settings(const ProjectFile& today, std::string_view text_in_base);

}  // namespace optype_collector::internal
