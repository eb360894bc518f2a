#pragma once

#include <string>
#include <vector>

#include "cann/site.h"

namespace optype_collector::internal {

/// A SoC to report on.
struct SocTarget {
  std::string typed;
  std::string folder;
  bool supported = true;
  bool from_all = false;
  bool named_by_custom_package = false;
};

/// Resolves the requested names and expands `all`, each folder once. In a diff, the SoCs that
/// only `other` has count too; otherwise it is null.
std::vector<SocTarget> select_socs(const Site& site, const Install* other,
                                   const std::vector<std::string>& requested, Mode mode,
                                   Diagnostics& diagnostics);

/// The documented error, and any unread file that may be its cause.
Diagnostics unsupported_soc(const Install& install, const std::string& typed);

/// Every folder that is read for the supported targets.
std::vector<std::string> folders_read_for(const std::vector<SocTarget>& targets);

}  // namespace optype_collector::internal
