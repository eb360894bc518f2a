#pragma once

// Finds the operator packages that Python can import.

#include <optional>
#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "optype_collector/options.h"
#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// A folder of `sys.path`.
struct SiteFolder {
  std::string path;
  /// It is on `PYTHONPATH` or in a `.pth` file, so no installer need have listed what it holds.
  bool is_added = false;
  /// It is the current folder, for which an empty entry of `PYTHONPATH` stands.
  bool is_current = false;
};

/// The folders that Python would find distributions in, each once. `requests` are the values of
/// `--python`. Python is never run.
std::vector<SiteFolder> find_site_packages(const std::vector<std::string>& requests,
                                           const Environment& environment,
                                           Diagnostics& diagnostics);

/// The folders that `.pth` files add to a site folder, which is how one environment extends
/// another. If it cannot be listed, its search reports that.
std::vector<std::string> added_folders(const std::string& site);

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

/// `info` is a `*.dist-info` folder, or one of the older kinds of install. `buffer` is scratch
/// space.
PackageFolders read_distribution(const std::string& info, std::string& buffer);

Distribution identify_distribution(const std::string& info);

/// Adds the built packages below a folder that no file list speaks for.
void search_for_packages(const std::string& folder, PackageFolders& found);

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

/// Looks through these folders. A distribution that is broken hides no other.
PythonPackages find_python_packages(const std::vector<SiteFolder>& sites);

}  // namespace optype_collector::internal
