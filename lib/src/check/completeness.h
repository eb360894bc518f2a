#pragma once

#include <string>
#include <vector>

#include "cann/package.h"

namespace optype_collector::internal {

struct Trouble {
  std::string part;  ///< of the source that it concerns
  Diagnostic diagnostic;
};

/// Every reason to doubt that `entries`, those of `package` for one SoC, tell the whole story.
std::vector<Trouble> find_troubles(const Package& package, const std::vector<const Entry*>& entries,
                                   const std::vector<std::string>& folders);

/// Whether the built-in package is empty or partial for this SoC, as in a container made for
/// another chip. A file that failed to read is neither: nobody knows what it holds.
bool is_placeholder_soc(const Package& builtin, const std::vector<std::string>& folders);

bool is_legacy_list(const Entry& entry);

}  // namespace optype_collector::internal
