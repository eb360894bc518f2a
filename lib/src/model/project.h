#pragma once

#include <optional>
#include <string>
#include <vector>

#include "optype_collector/options.h"

namespace optype_collector::internal {

constexpr const char* kProjectFileName = "optypes.json";

/// What a project file leaves to the questions, once its other settings are among the inputs.
struct ProjectFile {
  std::string path;  ///< empty if there is none
  std::vector<std::string> socs = {};
  /// The candidates are its `paths`, so a name that none of them declares has left the project.
  bool is_whole = false;
  std::optional<FailOn> fail_on = {};
};

}  // namespace optype_collector::internal
