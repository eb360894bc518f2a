#pragma once

#include <optional>
#include <string>

#include "cann/package.h"
#include "cann/soc_names.h"

namespace optype_collector::internal {

/// The built-in side of a check: a CANN install, or a snapshot of one.
struct Install {
  std::string path;
  bool is_snapshot = false;
  std::string version;  ///< of `opp/version.info`; may be empty
  SocCatalog socs;
  Package builtin;
};

/// Opens an install or a snapshot that the user named. On failure it adds an error.
std::optional<Install> open_install(const std::string& path, Extent extent,
                                    Diagnostics& diagnostics);

/// Opens the install that ASCEND_HOME_PATH names. On failure it adds the documented errors.
std::optional<Install> open_home(const std::string& home, Extent extent, Diagnostics& diagnostics);

}  // namespace optype_collector::internal
