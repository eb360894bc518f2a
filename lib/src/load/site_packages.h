#pragma once

#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "optype_collector/options.h"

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

}  // namespace optype_collector::internal
