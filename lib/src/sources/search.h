#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "cann/layout.h"
#include "model/input_limits.h"
#include "model/package.h"

namespace optype_collector::internal {

struct SearchOptions {
  Extent extent = Extent::every_kind;
  std::vector<std::string> excludes = {};
  /// Looks only for package folders, outside the folders that a checkout skips.
  bool folders_only = false;
  SearchLimits limits = {};
};

/// A built package, with what decides whether it is a build of another.
struct Found {
  Package package;
  std::string identity;                         ///< equal for every way to one folder, in any PATH
  std::uint64_t tree = 0;                       ///< which archive it is in; 0 on disk
  std::optional<FileId> installer_folder = {};  ///< where its installer lies, if it is in one
  bool is_installer_on_disk = false;
  bool is_built_from_source = false;  ///< from that of the same PATH, so the two never conflict
};

struct SearchResult {
  std::vector<Found> built;  ///< by path
  /// Set if the PATH is a checkout. It has no files if earlier PATHs gave them all.
  std::optional<Package> source;
  std::optional<Package> proposal;    ///< set if the PATH is a prototype file
  std::vector<std::string> archives;  ///< those on disk that were opened
  Diagnostics diagnostics;
};

/// The one search: finds all that a folder or a file holds, at any depth and through archives, and
/// reports whatever may hold a package and was not read. `taken_sources` is shared between PATHs.
SearchResult search_path(const std::string& path, const SearchOptions& options,
                         std::set<FileId>& taken_sources);

}  // namespace optype_collector::internal
