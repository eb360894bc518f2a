#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "optype_collector/config.h"

namespace optype_collector {

enum class Severity { warning, error };

/// What a diagnostic means for the verdict, besides its severity.
enum class Impact {
  none,
  incomplete,  ///< something that may declare an OpType was not read
  finding,     ///< fails the check, as a conflict does
};

/// Strings hold the input's bytes unescaped; the renderers escape them.
struct Diagnostic {
  Severity severity = Severity::warning;
  Impact impact = Impact::none;
  std::string code;  ///< stable across releases, unlike `message`
  std::string message;
  std::string path;         ///< may be empty
  std::string fix;          ///< may be empty
  std::size_t line = 0;     ///< in `path`; 0 if there is none
  std::string optype = {};  ///< the one name that it is about, if any
  /// If `message` names `path`, its other parts, for a report that shows the path by itself.
  std::string subject = {};
  std::string reason = {};              ///< may be empty beside a `subject`
  std::vector<std::string> items = {};  ///< the names that `message` lists, for some codes
  /// The end of `fix`, if that is to be typed as it stands: a shell command, or flags for this
  /// tool.
  std::string command = {};
};

}  // namespace optype_collector
