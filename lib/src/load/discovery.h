#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "cann/layout.h"
#include "load/python_packages.h"
#include "model/diagnostics.h"
#include "model/package.h"
#include "model/workspace_state.h"
#include "optype_collector/diagnostic.h"
#include "optype_collector/resolution.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// Finds the installed custom packages, and for each the route by which CANN loads it, if any. Call
/// the `search_` functions in the order below, which is the documented order of the search, and
/// then `finish`.
class Discovery {
 public:
  explicit Discovery(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  /// Searches `opp/vendors` of the install, and `vendors` of ASCEND_OPP_PATH, which may be empty.
  void search_vendors(const std::string& home, const std::string& opp_path);
  /// Searches each entry of a value of ASCEND_CUSTOM_OPP_PATH.
  void search_entries(std::string_view custom_opp_path);
  /// Adds the packages that were found in Python's folders.
  void search_python(const std::vector<PythonPackage>& packages);

  /// Whether this folder has been found as a package.
  [[nodiscard]] bool knows(const std::string& folder) const;

  /// Reads the packages into `workspace`. Returns false if there are more than the limit.
  bool finish(Extent extent, WorkspaceState& workspace);

 private:
  void search_vendors_folder(const std::string& folder, Route route);
  void apply_priority();
  void search_entry(PathEntry& entry, std::size_t position);
  bool add_python_plugin(const Member& entry, std::size_t position);
  void search_below_entry(PathEntry& entry, std::size_t position);
  Package* add_route(const std::string& folder, Activation activation);
  void remove_loaded(std::vector<std::string>& folders) const;

  Diagnostics& diagnostics_;
  std::vector<Package> packages_;
  LoadSettings settings_;
  std::map<FileId, std::size_t> index_by_id_;  ///< into `packages_`
};

/// The custom packages directly in a folder. It adds a gap for what cannot be read.
std::vector<std::string> packages_in(const std::string& parent, Diagnostics& gaps);

/// The error for more than `kMaxPackages` custom packages.
Diagnostic too_many_packages();

}  // namespace optype_collector::internal
