#pragma once

#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "model/install.h"
#include "model/package.h"
#include "model/project.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

/// One entry of ASCEND_CUSTOM_OPP_PATH.
struct PathEntry {
  std::string path;
  std::string absolute_path;
  bool is_package = false;
  /// The packages that lie below it, as absolute paths, unless something else loads them.
  std::vector<std::string> unloaded_below;
};

/// The vendors in `vendors/config.ini`.
struct VendorPriority {
  std::vector<std::string> names;  ///< as the graph engine reads them
  /// How the other readers differ, a phrase each. Empty if all five agree.
  std::vector<std::string> disagreements;
};

/// What tells CANN to load a package.
struct LoadSettings {
  std::vector<PathEntry> path_entries;
  std::string vendors_folder;  ///< the one that CANN reads; empty without an install
  std::string config_path;
  bool is_config_read_only = false;  ///< for this user
  VendorPriority priority;
  std::vector<std::string> missing_vendors;  ///< listed in `priority`, but without a folder
  std::optional<InputError> config_failure;  ///< why `priority` is unknown
  std::vector<std::string> misplaced;        ///< packages in `<home>/vendors` that nothing loads
};

/// An installed package that gives way to candidates of its vendor name.
struct Replaced {
  Package package;
  std::vector<std::size_t> by;  ///< into WorkspaceState::custom
};

struct WorkspaceState;

/// The earlier checkout that `--base` names.
struct Base {
  std::string path;
  std::string real_top = {};  ///< of today's checkout
  std::string real_path = {};
  std::vector<bool> has_path = {};  ///< for each of today's PATHs
  std::shared_ptr<const WorkspaceState> workspace = {};
};

/// The machine as it would be with the candidates installed. Nothing changes it once it is open.
struct WorkspaceState {
  std::string cann;        ///< what was asked for, even if it could not be opened
  std::string other_cann;  ///< likewise for the other side of a diff
  std::string custom_opp_path;
  bool is_open = false;  ///< false after an error that leaves nothing to check
  std::optional<Install> install;
  std::optional<Install> other;  ///< the other side of a diff
  std::optional<Base> base;
  std::vector<std::string> paths;  ///< the PATHs
  LoadSettings settings;
  ProjectNames project;
  ProjectFile project_file;
  std::string current_folder;  ///< its name, which a suggested name may take as its prefix
  WorkingFolder working_folder;
  std::vector<Package> custom;  ///< installed ones, then candidates
  std::vector<Replaced> replaced;
  /// For `--which`: the packages in `./build_out`, each with the path of its installer.
  Lazy<std::vector<Package>> built_here;
  bool has_candidate_input = false;  ///< one was asked for, even if none was found
  /// Files that were read and are in no package: archives, `RECORD`s and the like.
  std::vector<std::string> other_inputs;
  Diagnostics place_notes;  ///< Huawei's notes on the places that were not there to search
  Diagnostics old_names;    ///< what the search of `--renamed` found
  Diagnostics diagnostics;
  /// Held while exports are read, since an archive is for one thread at a time.
  std::shared_ptr<std::mutex> exports_mutex = std::make_shared<std::mutex>();
};

/// The custom packages and the replaced ones.
inline std::vector<const Package*> custom_and_replaced(const WorkspaceState& workspace) {
  std::vector<const Package*> packages;
  for (const Package& package : workspace.custom) packages.push_back(&package);
  for (const Replaced& replaced : workspace.replaced) packages.push_back(&replaced.package);
  return packages;
}

}  // namespace optype_collector::internal
