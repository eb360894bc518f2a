#pragma once

#include <string>
#include <string_view>

#include "model/workspace_state.h"

namespace optype_collector::internal {

/// Reads `[version]` of a `platform_config` file. Throws InputError if it names no SoC.
SocName read_platform_config(std::string_view text);

/// The version in a package's or an install's `version.info`; empty if it has none.
std::string read_version_info(std::string_view text);

/// The value of a key in a file without sections, such as `pyvenv.cfg`; empty if it has none.
std::string read_setting(std::string_view text, std::string_view key);

/// Reads the order of vendors in `vendors/config.ini`. Five programs read that file, each in its
/// own way. The result is the graph engine's, and tells where another disagrees. Throws InputError.
VendorPriority read_vendor_priority(std::string_view text);

}  // namespace optype_collector::internal
