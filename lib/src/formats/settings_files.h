#pragma once

// The small files of an install, a checkout or a Python distribution that declare no operator.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/diagnostics.h"
#include "model/workspace_state.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// Reads `[version]` of a `platform_config` file. Throws InputError if it names no SoC.
SocName read_platform_config(std::string_view text);

/// The version in a package's or an install's `version.info`; empty if it has none.
std::string read_version_info(std::string_view text);

/// The value of a key in a file without sections, such as `pyvenv.cfg`; empty if it has none.
std::string read_setting(std::string_view text, std::string_view key);

/// Reads `vendors/config.ini` as each of its five readers does. Throws InputError.
VendorPriority read_vendor_priority(std::string_view text);

// The files of a checkout that declare nothing, but say whose it is and what belongs in it.

/// Each `vendor_name` of a `CMakePresets.json`. Throws InputError.
std::vector<std::string> read_preset_vendors(std::string_view text);

/// Each `path` of a `.gitmodules`. Throws InputError.
std::vector<std::string> read_submodule_paths(std::string_view text);

/// Whether a `manifest.json` is that of a saved Docker image. Throws InputError.
bool is_image_manifest(std::string_view text);

// The files in a `*.dist-info` folder.

struct RecordedFiles {
  std::vector<std::string> paths;     ///< those in an `op_…` folder, and API libraries
  std::optional<InputError> failure;  ///< set if other paths may have been lost
};

/// Looks only at the lines that may be in an operator package, or an installer, since there can be
/// 100,000.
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
