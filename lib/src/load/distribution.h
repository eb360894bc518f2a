#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/diagnostics.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// The operator packages that a file list or a search gave.
struct PackageFolders {
  std::vector<std::string> folders;
  std::vector<std::string> files_read;
  Diagnostics diagnostics;
  /// False if nothing says which files or top folders a distribution has, so they must be looked
  /// for.
  bool is_located = true;
};

/// Whether a file or folder of this name in `site-packages` stands for a distribution.
bool is_distribution(std::string_view name);

/// Finds the packages of a distribution. `info` is a `*.dist-info` folder, or one of the older
/// kinds of install. `buffer` is scratch space.
PackageFolders read_distribution(const std::string& info, std::string& buffer);

/// The name and version of the distribution that `info` stands for.
Distribution identify_distribution(const std::string& info);

/// Adds the built packages below a folder whose files are in no list, by walking it.
void search_for_packages(const std::string& folder, PackageFolders& found);

}  // namespace optype_collector::internal
