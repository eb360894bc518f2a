#pragma once

#include <string>
#include <system_error>

#include <functional>
#include <ostream>

namespace optype_collector::internal {

using WriteContent = std::function<void(std::ostream&)>;

/// Writes the file whole or not at all. A symlink is followed and permissions are kept. A device,
/// a pipe or a descriptor such as `/dev/fd/3` is written where it stands. While a temporary file
/// exists, this thread holds back the signals that ask a program to end.
[[nodiscard]] std::error_code write_file(const std::string& path, const WriteContent& content);

/// Why `write_file` would fail for a file that is no stream, as far as permissions tell.
[[nodiscard]] std::error_code why_unwritable(const std::string& path);

/// Whether writing to it adds to what was written before, instead of replacing that.
bool is_stream(const std::string& path);

}  // namespace optype_collector::internal
