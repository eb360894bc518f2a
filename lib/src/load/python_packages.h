#pragma once

#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// An operator package that a Python distribution ships.
struct PythonPackage {
  std::string path;
  Distribution distribution;
  bool is_later_copy = false;  ///< an earlier site folder has this distribution, with packages
};

struct PythonPackages {
  std::vector<PythonPackage> packages;
  std::vector<std::string> files_read;  ///< those that led to a package
  Diagnostics diagnostics;
};

/// Whether a file or folder of this name in `site-packages` stands for a distribution.
bool is_distribution(std::string_view name);

/// Looks through each distribution in these folders. One that is broken hides no other.
PythonPackages find_python_packages(const std::vector<std::string>& site_folders);

}  // namespace optype_collector::internal
