#pragma once

#include <string>
#include <vector>

#include "model/package.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// Who says what a source is called.
enum class NamedBy {
  presets,       ///< its `CMakePresets.json` files, if it has any
  project_file,  ///< the file of the project that it lies in
  other_file,    ///< a file that `--config` names, whose project the source lies outside of
};

/// The names that a custom package goes by, and the machines that it is for. The rule for rivals
/// looks at these, so they are worked out once for all of the package's pairs.
struct Profile {
  const Package& package;
  /// Empty for a lone library, a by-product, Python code, and source that nothing names.
  std::vector<std::string> vendors = {};
  std::string distribution = {};  ///< as pip compares it; empty if it has none
  std::vector<std::string> cpus = {};
  Socs socs = {};  ///< with the old name of a SoC that was renamed

  // The rest is only for source.
  NamedBy named_by = NamedBy::presets;
  bool are_vendors_listed = false;         ///< `vendors` are from the project file
  std::vector<std::string> checkout = {};  ///< the real paths of the folders that make its checkout
};

/// The package must outlive its profile.
Profile profile_of(const Package& package, const Project& project);

/// Whether strangers may well share this vendor name, since CANN's templates suggest it.
bool is_default_vendor(std::string_view name);

/// Whether a build that is given one of `vendors` can come out under `name`. CANN's scaffolds
/// append a suffix, so `acme` also stands for `acme_nn`.
bool stands_for(const std::vector<std::string>& vendors, std::string_view name);

/// Whether it is only a `libcust_opapi.so` outside any `op_api/lib`.
bool is_lone_library(const Package& package);

/// Whether a default install of this build would wipe its namesake in `opp/vendors`.
bool replaces_namesake(const Package& build);

/// Whether a built package lies in the source's checkout, and in no other project there.
bool lies_in_checkout(const Package& built, const Profile& source);

}  // namespace optype_collector::internal
