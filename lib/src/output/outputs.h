#pragma once

#include <functional>
#include <ostream>
#include <string>
#include <system_error>
#include <vector>

#include "optype_collector/report.h"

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

/// What a run has to write.
struct Outputs {
  Report report;
  std::string stored_text;               ///< the snapshot or allow file, if one was asked for
  std::vector<std::string> input_files;  ///< these must not be replaced
  std::string replaced_text = {};        ///< what the allow file held when the run began
};

bool writes_files(const Options& options);

/// Writes the files that `options` name, and returns the report with how that went.
Report write_outputs(const Options& options, Outputs outputs);

}  // namespace optype_collector::internal
