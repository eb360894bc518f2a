#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <system_error>

namespace optype_collector::internal {

/// Writes the content of a file to the stream. It may be called twice.
using WriteContent = std::function<void(std::ostream&)>;

/// Writes the file whole or not at all. A symlink is followed, and the owner and the mode are kept.
/// A device, a pipe or a descriptor such as `/dev/fd/3` is written where it stands. While a
/// temporary file exists, this thread holds back the signals that ask a program to end.
[[nodiscard]] std::error_code write_file(const std::string& path, const WriteContent& content);

/// The same for a file that other runs may be changing too. It writes `text` only if the file still
/// holds `earlier`, where a missing file holds nothing. Returns why it failed, or an empty string.
[[nodiscard]] std::string update_file(const std::string& path, const std::string& earlier,
                                      const std::string& text);

/// Why `write_file` would fail for a file that is no stream, as far as permissions tell.
[[nodiscard]] std::error_code why_unwritable(const std::string& path);

/// Whether writing to it adds to what was written before, instead of replacing that.
bool is_stream(const std::string& path);

}  // namespace optype_collector::internal
