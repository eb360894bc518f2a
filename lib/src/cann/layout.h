#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "optype_collector/resolution.h"
#include "util/paths.h"

namespace optype_collector::internal {

/// What a file or folder of a package is to us. It selects the reader.
enum class Role {
  soc_folder,
  operator_list,
  header,
  ignored_list,  ///< JSON in a subfolder of a SoC folder, where CANN does not look
  // The rest declare nothing, and serve the doctor.
  impl_folder,
  kernel_index,
  version_info,
  opapi_library,
};

inline bool declares_names(Role role) { return role <= Role::header; }
inline bool serves_doctor(Role role) { return role >= Role::impl_folder; }

/// The folder that a path is relative to.
enum class Area { custom_package, builtin_package, cann_home };

/// How much of a package a run needs.
enum class Extent { ai_core, every_kind, doctor };

struct Location {
  Role role = Role::operator_list;
  Kind kind = Kind::ai_core;
  std::vector<std::string> socs;  ///< empty means every SoC
  bool wrong_case = false;        ///< `.JSON`, which CANN does not read
};

/// The one table of where CANN declares things, for folders and archives alike.
class Layout {
 public:
  Layout(Area area, Extent extent);

  [[nodiscard]] std::optional<Location> file_at(const PathParts& path) const;
  [[nodiscard]] std::optional<Location> folder_at(const PathParts& path) const;
  /// The most important thing that a folder at this path could hold, or be.
  [[nodiscard]] std::optional<Location> below(const PathParts& path) const;

 private:
  struct Row {
    PathParts pattern;
    bool is_folder;
    Role role;
    Kind kind;
  };
  enum class Match { file, folder, ancestor };

  [[nodiscard]] std::optional<Location> find(const PathParts& path, Match match) const;

  std::vector<Row> rows_;
};

}  // namespace optype_collector::internal
