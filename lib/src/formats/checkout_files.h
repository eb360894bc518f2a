#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

// The files of a checkout that declare nothing, but say whose it is and what belongs in it.

/// Each `vendor_name` of a `CMakePresets.json`. Throws InputError.
std::vector<std::string> read_preset_vendors(std::string_view text);

/// Each `path` of a `.gitmodules`. Throws InputError.
std::vector<std::string> read_submodule_paths(std::string_view text);

/// Whether a `manifest.json` is that of a saved Docker image. Throws InputError.
bool is_image_manifest(std::string_view text);

}  // namespace optype_collector::internal
