#pragma once

// What `--doctor` and `--which` say of a machine.

#include <optional>
#include <string>
#include <vector>

#include "analysis/inventory.h"
#include "model/package.h"
#include "model/spelling.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The shell command that puts a package first on ASCEND_CUSTOM_OPP_PATH.
Fix prepend_to_path(const std::string& folder);

/// Every package in load order, followed by those that are not loaded.
std::vector<PackageInfo> load_order(const WorkspaceState& workspace);

/// The hazards in `config.ini`, ASCEND_CUSTOM_OPP_PATH and where packages lie.
Diagnostics find_settings_hazards(const WorkspaceState& workspace);

/// The hazards in one custom package's lists and kernels, on the SoCs of `folders`.
Diagnostics find_package_hazards(const Package& package, const Socs& folders,
                                 const Install& install);

/// The hazards in one custom package's shared libraries.
Diagnostics find_library_hazards(const Package& package, const Install& install);

/// The hazard of each hidden `.json` in one of these SoC folders.
Diagnostics find_hidden_lists(const Package& package, const Socs& folders);

/// The hazard if the package's tiling library is missing, or a gap if it cannot be read.
std::optional<Diagnostic> find_missing_tiling(const Package& package);

/// The hazards if the loaded providers of a name have a breaking difference: between two custom
/// packages, and between a custom winner and CANN. Any other override of CANN's gets a warning.
Diagnostics find_interface_hazards(const std::string& name, const Resolution& resolution);

/// A warning if loaded custom packages share the name. It is for a name with no `interface-clash`.
std::optional<Diagnostic> find_shared_name(const std::string& name, const Resolution& resolution);

/// A hazard for each package that wins APIs which torch_npu would take from another library. With
/// `only`, just for the API of that name.
Diagnostics find_torch_npu_hazards(const WorkspaceState& workspace,
                                   const std::string* only = nullptr);

/// A warning for each two loaded packages, CANN included, whose tiling or API libraries export one
/// strong symbol. It reads the libraries.
Diagnostics find_symbol_clashes(const WorkspaceState& workspace);

struct CompiledKernels {
  std::vector<std::string> names;  ///< sorted
  std::string index_path;          ///< the first `binary_info_config.json`
};

/// The operators that the package has compiled kernels for on one SoC. Nothing if it has no index
/// for the SoC, as when it compiles at run time, or if one cannot be read.
std::optional<CompiledKernels> compiled_kernels(const Package& package, const Socs& folders);

/// A header or kernel of an operator that neither the package's lists nor its library have.
struct Leftover {
  std::string name;
  std::string path;
};

/// Installers leave these behind when they replace a package of their vendor name.
std::vector<Leftover> find_leftovers(const Package& package);

/// What `--which` takes a pasted text for. An OpType of that very name comes first.
AskedName name_to_look_up(const std::string& typed, const WorkspaceState& workspace);

/// A warning if what `--renamed` was given is only like a name that some package has.
std::optional<Diagnostic> doubt_old_name(const std::string& typed, const WorkspaceState& workspace);

/// Who provides a name among `packages`, and what is near it in the whole workspace if no loaded
/// kernel has it.
Lookup look_up(const AskedName& asked, const std::vector<const Package*>& packages,
               const WorkspaceState& workspace, const View& view);

}  // namespace optype_collector::internal
