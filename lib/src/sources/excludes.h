#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sources/member.h"

namespace optype_collector::internal {

/// The globs of `--exclude`, which match as those of git do.
struct Excludes {
  std::vector<std::string> globs;
  std::string root;                 ///< PATH
  std::string top_folder;           ///< of the archive that PATH is, if any
  std::set<std::string> used = {};  ///< the globs that have matched, for the report
  std::optional<FileId> base = {};  ///< the folder of `--base`, which is left out by itself

  /// Whether a glob matches the member's path below PATH or, unless it starts with a slash, its
  /// name. In an archive, the path may be given with or without the top folder.
  bool operator()(const Member& member);
};

}  // namespace optype_collector::internal
