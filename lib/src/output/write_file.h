#pragma once

#include <string>
#include <string_view>
#include <system_error>

namespace optype_collector::internal {

/// Writes the file whole or not at all. A symlink is followed and permissions are kept. A device,
/// a pipe or a descriptor such as `/dev/fd/3` is written where it stands.
[[nodiscard]] std::error_code write_file(const std::string& path, std::string_view content);

/// Whether writing to it adds to what was written before, instead of replacing that.
bool is_stream(const std::string& path);

}  // namespace optype_collector::internal
