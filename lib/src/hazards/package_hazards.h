#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "model/package.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// The hazards in one custom package's lists and kernels, on the SoCs of `folders`.
Diagnostics find_package_hazards(const Package& package, const Socs& folders,
                                 const Install& install);

/// The hazard of each hidden `.json` in one of these SoC folders.
Diagnostics find_hidden_lists(const Package& package, const Socs& folders);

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

}  // namespace optype_collector::internal
