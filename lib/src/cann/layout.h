#pragma once

// What the paths in a built package say of its files. `source_layout.h` is for a checkout.

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/package.h"
#include "optype_collector/resolution.h"
#include "util/paths.h"

namespace optype_collector::internal {

/// What a file or folder of a package is to us. It selects the reader.
enum class Role {
  soc_folder,
  operator_list,
  prototype_header,
  api_header,
  api_library,
  // The rest declare nothing.
  ignored_list,  ///< JSON in a subfolder of a SoC folder, where CANN does not look
  stray_list,    ///< JSON in the old layout, or beside the place of a list
  tiling_library,
  prototype_library,
  other_library,
  // The rest are walked only for Extent::everything.
  hidden_list,    ///< JSON in a SoC folder whose name starts with a dot
  opapi_library,  ///< a custom library with the name of CANN's own
  tiling_folder,
  impl_folder,
  kernel_index,
  kernel_object,
  version_info,
};

/// Whether names are read from what has this role.
inline bool declares_names(Role role) { return role <= Role::api_library; }

/// The folder that a path is relative to.
enum class Area { custom_package, builtin_package, cann_home };

/// How much of a package a command needs. Each includes the ones before it.
enum class Extent { ai_core, every_kind, everything };

/// What the layout says of one path.
struct Match {
  Role role = Role::operator_list;
  Kind kind = Kind::ai_core;
  Socs socs;                 ///< the SoC in the path comes first; empty means every SoC
  bool wrong_case = false;   ///< `.JSON`, which CANN does not read
  bool is_wildcard = false;  ///< a `*` matched its name, so a file in a folder's place is no error
};

/// One component of a layout's path, split at its wildcard, if it has one.
struct PatternComponent {
  std::string_view prefix;
  std::string_view wildcard;
  std::string_view suffix;
};

/// The one table of where CANN declares things. Paths are relative to the area.
class Layout {
 public:
  /// The rows of the table that hold in the area, and that the extent needs.
  static const Layout& of(Area area, Extent extent);

  /// What a file at this path is; nothing if it is of no interest.
  [[nodiscard]] std::optional<Match> file_at(const PathParts& path) const;
  /// The same for a folder.
  [[nodiscard]] std::optional<Match> folder_at(const PathParts& path) const;
  /// The most important thing that a folder at this path could hold, or be. That is the first row
  /// of the table that fits, and it tells what an unreadable folder may hide.
  [[nodiscard]] std::optional<Match> below(const PathParts& path) const;

 private:
  struct Row {
    std::vector<PatternComponent> pattern;
    bool is_folder;
    Role role;
    Kind kind;
  };
  enum class Want { file, folder, ancestor };

  Layout(Area area, Extent extent);
  [[nodiscard]] std::optional<Match> find(const PathParts& path, Want want) const;

  std::vector<Row> rows_;
};

/// Whether a folder that holds a folder of this name is a package.
bool is_package_marker(std::string_view name);

/// Whether this is the folder of a package's API library, `op_api/lib`.
bool is_api_library_folder(std::string_view path);

/// Whether it is a package's `op_graph/lib/<os>/<cpu>`, from which the graph engine loads
/// operators.
bool is_graph_library_folder(const std::string& path);
/// Whether the package has a library in such a folder.
bool has_graph_library(const Package& package);

constexpr std::string_view kBuiltinFolder = "built-in";

/// Whether a package's folder is CANN's own, going by its path. A vendor may have that name too.
inline bool is_builtin_path(const std::string& path) {
  return file_name(path) == kBuiltinFolder && file_name(parent_path(path)) != "vendors";
}

/// What the scaffolds of CANN's own operator repositories append to the vendor name of a build.
constexpr std::array<std::string_view, 4> kScaffoldSuffixes = {"_nn", "_math", "_cv",
                                                               "_transformer"};

/// The library whose exported symbols are a custom package's aclnn APIs.
constexpr std::string_view kApiLibraryName = "libcust_opapi.so";

}  // namespace optype_collector::internal
