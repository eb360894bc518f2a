#pragma once

#include <string>
#include <vector>

#include "model/package.h"

namespace optype_collector::internal {

// These throw std::runtime_error.

/// A catalog with a hole in it would pass that name for good, so any gap ends the run.
void require_whole(const Diagnostics& diagnostics);

/// What a build of one of CANN's repositories declares. Of two files, the earlier one counts.
std::vector<DeclaringFile> read_cann_source(const std::string& path);

/// Every `REG_OP` of a header, whether or not anything implements it.
DeclaringFile read_prototypes(const std::string& path);

/// The operators and APIs in a project's source, sorted.
std::vector<std::string> read_project_names(const std::string& path);

}  // namespace optype_collector::internal
