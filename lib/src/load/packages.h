#pragma once

// The three origins of a workspace's packages: CANN, what is installed beside it, and the PATHs.

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cann/layout.h"
#include "formats/snapshots.h"
#include "load/python.h"
#include "model/workspace_state.h"
#include "optype_collector/workspace.h"
#include "sources/search.h"

namespace optype_collector::internal {

/// Opens an install, a snapshot or a catalog release that the user named. An install's files are
/// listed, and read when first needed. On failure it adds an error.
std::optional<Install> open_install(const std::string& path, Extent extent,
                                    Diagnostics& diagnostics);

/// Opens the install that the environment names. On failure it adds the documented errors.
std::optional<Install> open_home(const Environment& environment, Extent extent,
                                 Diagnostics& diagnostics);

/// Opens a release of the catalog, such as `@9.1`, `@8.1.RC1` or `@latest`. It adds a note if that
/// is not exactly the CANN that was asked for, and an error on failure.
std::optional<Install> open_release(const std::string& typed, Diagnostics& diagnostics);

Install install_of(Snapshot snapshot, const std::string& path, InstallForm form);

/// Finds the installed custom packages where CANN's loaders look, and how each is reached. Call the
/// `search_` members in the order of their declaration, which is the documented one.
class Discovery {
 public:
  explicit Discovery(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void search_vendors(const std::string& home, const std::string& opp_path);
  void search_entries(std::string_view custom_opp_path);
  void search_python(const std::vector<PythonPackage>& packages);

  /// Whether this folder has been found as a package.
  [[nodiscard]] bool knows(const std::string& folder) const;

  /// Reads the packages into `workspace`. Returns false if there are more than the limit.
  bool finish(Extent extent, WorkspaceState& workspace);

 private:
  void search_vendors_folder(const std::string& folder, Route route);
  void apply_priority();
  void search_entry(PathEntry& entry, std::size_t position);
  Package* reach(const std::string& folder, Activation activation);
  void keep_unloaded(std::vector<std::string>& folders) const;

  Diagnostics& diagnostics_;
  std::vector<Package> packages_;
  LoadSettings settings_;
  std::map<FileId, std::size_t> index_by_id_;
};

/// The custom packages directly in a folder. It adds a gap for what cannot be read.
std::vector<std::string> packages_in(const std::string& parent, Diagnostics& gaps);

Diagnostic too_many_packages();

struct Candidates {
  std::vector<Package> packages;        ///< in the order given, each read whole
  std::vector<std::string> files_read;  ///< on disk, besides those of the packages
  Diagnostics diagnostics;
};

/// Searches each of `inputs.packages`, and adds the proposed names and the supplied packages.
/// `install` is what they are checked against.
Candidates load_candidates(const Inputs& inputs, SearchOptions options, const Install& install);

/// The packages of the installers that lie directly in the folder, each with its installer's path.
/// One that cannot be read is a package with only a gap.
std::vector<Package> packages_of_installers_in(const std::string& folder);

}  // namespace optype_collector::internal
