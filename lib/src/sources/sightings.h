#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "model/package.h"
#include "optype_collector/declaration.h"
#include "optype_collector/diagnostic.h"
#include "sources/member.h"
#include "sources/place.h"

namespace optype_collector::internal {

/// A built package that a walk met.
struct FoundPackage {
  Package package;
  std::string identity;  ///< equal for every way to one folder, in any PATH
  /// It is more than headers, which a checkout may have copied from CANN: it has `op_impl`, an API
  /// library, a graph library or Python operators. In a checkout, only such a package counts.
  bool is_surely_built = false;
};

/// Something that a walk met, with the trees around it, which decide whether it counts.
template <typename T>
struct Sighting {
  T what;
  EnclosingTrees trees;
};

/// A file or folder that could not be read.
struct UnreadInput {
  Diagnostic diagnostic;
  std::optional<Diagnostic> in_checkout =
      {};  ///< the warning to give instead if it is in a checkout
};

/// A folder whose source does not count.
struct LeftOutFolder {
  Member folder;
  SourceUse reason;
  bool has_source = false;  ///< known only if it was walked
};

/// The `vendor_name`s of one `CMakePresets.json`.
struct Preset {
  std::string path;
  std::vector<std::string> vendors;
};

/// A folder whose source is one package.
struct SourceRoot {
  std::string name;
  std::string path;
  bool has_project_file = false;  ///< otherwise it is PATH, or a git repository of its own
};

/// The source files that PATHs have given so far, by path, with the names that each declared.
using TakenSources = std::map<std::string, std::set<std::string>>;

/// All that a walk met. Whether a tree is a checkout is known only once it has been read, so what
/// counts is decided afterwards.
struct Sightings {
  std::vector<Sighting<FoundPackage>> packages;
  std::vector<Sighting<UnreadInput>> unread;
  std::vector<Sighting<LeftOutFolder>> left_out;
  std::vector<Sighting<Location>> installs;  ///< the folder above each `opp/built-in`
  std::set<std::string> used_excludes;
  std::vector<Preset> presets;
  std::vector<SourceRoot> projects;     ///< the other projects below PATH
  std::vector<std::string> linked;      ///< the real paths behind the links that were followed
  std::vector<std::string> files_read;  ///< on disk, besides source and the files of packages
};

}  // namespace optype_collector::internal
