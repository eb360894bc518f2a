#pragma once

#include <charconv>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/package.h"
#include "optype_collector/options.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

using MajorMinor = std::pair<unsigned, unsigned>;

/// The first two numbers of `7.7.0.1.238` or `9.0.0-beta.2`.
inline std::optional<MajorMinor> major_minor(std::string_view version) {
  const char* end = version.data() + version.size();
  MajorMinor numbers;
  const std::from_chars_result major = std::from_chars(version.data(), end, numbers.first);
  if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.') return std::nullopt;
  if (std::from_chars(major.ptr + 1, end, numbers.second).ec != std::errc()) return std::nullopt;
  return numbers;
}

/// A chip's public name, and the folder that holds its operators.
struct SocName {
  std::string name;
  std::string folder;
};

/// What reading one file of `platform_config` gave.
struct PlatformContent {
  SocName soc;
  std::optional<InputError> failure = {};
};

/// One public SoC name. A file that fails matters only to the SoC that it describes.
struct Platform {
  std::string path;  ///< empty in a snapshot or the catalog
  Lazy<PlatformContent> content;
};

enum class InstallForm { folder, snapshot, catalog };

/// The built-in side of a check: a CANN install, a snapshot of one, or a release of the catalog.
struct Install {
  std::string path;
  InstallForm form = InstallForm::folder;
  std::string version;  ///< on the scale of `opp/version.info`; may be empty
  std::string cpu;      ///< such as `aarch64`; may be empty
  std::vector<Platform> platforms;
  Package builtin;
  std::vector<std::string> settings_files = {};  ///< other files that were read for the above
  Socs socs_left_out = {};                  ///< of a snapshot: the other SoCs that its install had
  std::optional<Library> api_library = {};  ///< `libopapi.so`
  std::string stands_in_for = {};  ///< the release that was asked for, if the catalog lacks it
};

constexpr const char* kProjectFileName = "optypes.json";

/// What is known of the checked source besides its files.
struct Project {
  ProjectNames names = {};
  /// Real paths. If there are any, `names` hold only for source in or around them.
  std::vector<std::string> folders = {};
  /// The project file was named, and not found nearby. So `names` may hold for other source too.
  bool is_file_named = false;
  std::vector<std::string> renamed = {};  ///< the old names of its operators
};

/// What makes an allow file a project file, as written. Each may be empty.
struct ProjectSettings {
  std::vector<std::string> paths = {};
  std::vector<std::string> excludes = {};
  std::string cann = {};
  std::vector<std::string> socs = {};
  ProjectNames names = {};
  std::optional<FailOn> fail_on = {};
};

/// How much of its project a run checks.
enum class ProjectCoverage {
  part,
  folder,  ///< the project file's folder; operators that are kept elsewhere would not be seen
  whole,   ///< the `paths` of the file, so a name that none of them declares has left the project
};

/// The project file that a run applies.
struct ProjectFile {
  std::string path;  ///< empty if there is none
  ProjectSettings settings = {};
  ProjectCoverage coverage = ProjectCoverage::part;
  /// The real paths of the folders that it speaks for, its own first.
  std::vector<std::string> folders = {};
};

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

/// The `libcust_opapi.so` that the dynamic loader finds first on LD_LIBRARY_PATH.
struct LinkedLibrary {
  std::string path;
  std::vector<std::string> packages;  ///< the paths of those that have this very file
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
  std::optional<LinkedLibrary> linked_library;
  Project project;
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
