#pragma once

#include <string>
#include <vector>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// What a run has to write.
struct Outputs {
  Report report;
  std::string stored_text;               ///< the snapshot or allow file, if one was asked for
  std::vector<std::string> input_files;  ///< these must not be replaced
  std::string replaced_text = {};        ///< what the allow file held when the run began
};

/// Whether `options` ask for a report file, a snapshot or an allow file.
bool writes_files(const Options& options);

/// Writes the files that `options` name, and returns the report with how that went.
Report write_outputs(const Options& options, Outputs outputs);

}  // namespace optype_collector::internal
