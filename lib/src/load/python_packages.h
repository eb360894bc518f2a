#pragma once

#include <optional>
#include <string>
#include <vector>

#include "load/site_packages.h"
#include "model/diagnostics.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// An operator package that Python can import.
struct PythonPackage {
  std::string path;
  std::optional<Distribution> distribution;
  std::string site_folder;
  std::string import_name;     ///< empty unless it lies in a regular package
  bool is_later_copy = false;  ///< an earlier site folder has its distribution or its import name
};

struct PythonPackages {
  std::vector<PythonPackage> packages;
  std::vector<std::string> files_read;  ///< those that led to a package
  Diagnostics diagnostics;
};

/// Finds the operator packages in these folders. A broken distribution adds a gap, and the search
/// goes on.
PythonPackages find_python_packages(const std::vector<SiteFolder>& sites);

}  // namespace optype_collector::internal
