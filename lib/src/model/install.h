#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/package.h"

namespace optype_collector::internal {

/// A chip's public name, and the folder that holds its operators.
struct SocName {
  std::string name;
  std::string folder;
};

/// What reading one file of `platform_config` gave.
struct PlatformContent {
  SocName soc;
  std::optional<InputError> failure = {};
};

/// One public SoC name. A file that fails matters only to the SoC that it describes.
struct Platform {
  std::string path;  ///< empty in a snapshot or the catalog
  Lazy<PlatformContent> content;
};

enum class InstallForm { folder, snapshot, catalog };

/// The built-in side of a check: a CANN install, a snapshot of one, or a release of the catalog.
struct Install {
  std::string path;
  InstallForm form = InstallForm::folder;
  std::string version;  ///< on the scale of `opp/version.info`; may be empty
  std::string cpu;      ///< such as `aarch64`; may be empty
  std::vector<Platform> platforms;
  Package builtin;
  std::vector<std::string> settings_files = {};  ///< other files that were read for the above
  std::optional<Library> api_library = {};       ///< `libopapi.so`
};

}  // namespace optype_collector::internal
