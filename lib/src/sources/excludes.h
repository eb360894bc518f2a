#pragma once

#include <string>
#include <vector>

#include "sources/member.h"

namespace optype_collector::internal {

/// The globs of `--exclude`, which match as those of git do.
struct Excludes {
  std::vector<std::string> globs;
  std::string root;        ///< PATH
  std::string top_folder;  ///< of the archive that PATH is, if any

  /// Whether a glob matches the member's name, or its path below PATH. In an archive, the path may
  /// be given with or without the top folder.
  bool operator()(const Member& member) const;
};

}  // namespace optype_collector::internal
