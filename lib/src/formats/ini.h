#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// A chip's public name, and the folder that holds its operators.
struct SocName {
  std::string name;
  std::string folder;
};

/// Reads `[version]` of a `platform_config` file. Throws InputError if it names no SoC.
SocName read_platform_config(std::string_view text);

/// The version in a package's or an install's `version.info`; empty if it has none.
std::string read_version_info(std::string_view text);

/// The vendors in `vendors/config.ini`.
struct VendorPriority {
  std::vector<std::string> names;  ///< as the graph engine reads them
  /// How CANN's other readers differ, a phrase each. Empty if all four agree.
  std::vector<std::string> disagreements;
};

VendorPriority read_vendor_priority(std::string_view text);

}  // namespace optype_collector::internal
