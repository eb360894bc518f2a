#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/diagnostics.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

// The files in a `*.dist-info` folder.

struct RecordedFiles {
  std::vector<std::string> paths;     ///< those in an `op_…` folder, API libraries and installers
  std::optional<InputError> failure;  ///< set if other paths may have been lost
};

/// The paths in a `RECORD` that may be in an operator package, or be an installer. It can have
/// 100,000 lines, so only those are parsed.
RecordedFiles read_record(std::string_view text);

/// The folders at the top of the paths that a `RECORD` lists, sorted.
std::vector<std::string> read_recorded_folders(std::string_view text);

/// The folder of an editable install, from `direct_url.json`; nothing for any other install.
/// Throws InputError.
std::optional<std::string> read_editable_folder(std::string_view text);

/// The name and version in `METADATA`. Either is empty if it is not there.
Distribution read_metadata(std::string_view text);

/// The name and version in a folder name such as `fast_infer-1.2.0.dist-info`.
Distribution distribution_of_folder(std::string_view name);

}  // namespace optype_collector::internal
