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

/// Gives the member that a PATH is read as: what is on disk, or what git makes of that.
using PathOpener = std::function<Member(const std::string& path)>;

struct SearchOptions {
  Extent extent = Extent::every_kind;
  ExcludeRules excludes = {};
  /// Looks only for package folders, outside the folders that a checkout skips.
  bool folders_only = false;
  SearchLimits limits = {};
  std::vector<std::string> real_paths = {};  ///< the real paths of the run's PATHs
  PathOpener open_path = disk_member;
};

struct SearchResult {
  std::vector<FoundPackage> built;  ///< by path
  /// Set if the PATH is a checkout. It has no files if other PATHs gave them all.
  std::optional<Package> source;
  std::vector<Package> nested;      ///< the source of each folder with a project file of its own
  std::optional<Package> proposal;  ///< set if the PATH is a prototype file
  std::vector<Location> installs;   ///< of CANN
  std::vector<std::string> files_read;  ///< on disk, besides the files of built packages
  Diagnostics diagnostics;
};

/// The one search: finds all that a folder or a file holds, at any depth and through archives, and
/// reports whatever may hold a package and was not read. `taken_sources` is shared between PATHs,
/// so that a source file under two of them counts once.
SearchResult search_path(const std::string& path, const SearchOptions& options,
                         TakenSources* taken_sources = nullptr);

}  // namespace optype_collector::internal
