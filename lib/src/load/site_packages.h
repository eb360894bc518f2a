#pragma once

#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "optype_collector/options.h"

namespace optype_collector::internal {

/// How a folder came to be on `sys.path`. Only in an environment's own folder can an installer be
/// trusted to have listed every file.
enum class SiteOrigin {
  environment,     ///< it is the `site-packages` of a Python, of a venv or of the user
  added,           ///< `PYTHONPATH` or a `.pth` file names it
  current_folder,  ///< an empty entry of `PYTHONPATH` stands for it
};

/// A folder of `sys.path`.
struct SiteFolder {
  std::string path;
  SiteOrigin origin = SiteOrigin::environment;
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
