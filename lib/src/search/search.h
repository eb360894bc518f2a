#pragma once

#include <functional>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cann/layout.h"
#include "checkout/excludes.h"
#include "model/input_limits.h"
#include "sources/member.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Turns a PATH into the member to walk, either straight from the disk or as git sees it.
using PathOpener = std::function<Member(const std::string& path)>;

struct SearchOptions {
  Extent extent = Extent::every_kind;
  ExcludeRules excludes = {};
  /// Looks only for package folders, outside the folders that a checkout skips. This is for the
  /// search of an installed Python distribution, whose folder is no PATH and no candidate.
  bool folders_only = false;
  SearchLimits limits = {};
  std::vector<std::string> real_paths = {};  ///< the real paths of the run's PATHs
  PathOpener open_path = disk_member;
};

struct SearchResult {
  std::vector<FoundPackage> built;  ///< sorted by path
  /// Set if the PATH is a checkout. It has no files if all of them lie under a deeper PATH.
  std::optional<Package> source;
  std::vector<Package> nested;          ///< the source of each other project below PATH
  std::optional<Package> proposal;      ///< set if the PATH is a prototype file
  std::vector<Location> installs;       ///< the CANN installs that lie in PATH
  std::vector<std::string> files_read;  ///< on disk, besides the files of built packages
  Diagnostics diagnostics;
};

/// Finds all that a folder or a file holds, at any depth and through archives, and
/// reports whatever may hold a package and was not read. `taken_sources` is shared between PATHs,
/// so that a source file under two of them counts once.
SearchResult search_path(const std::string& path, const SearchOptions& options,
                         TakenSources* taken_sources = nullptr);

}  // namespace optype_collector::internal
