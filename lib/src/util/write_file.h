#pragma once

#include <string>
#include <string_view>
#include <system_error>

namespace optype_collector::internal {

/// Writes the file whole or not at all. A symlink is followed, permissions are kept, and a device
/// or a pipe is written in place.
[[nodiscard]] std::error_code write_file(const std::string& path, std::string_view content);

}  // namespace optype_collector::internal
