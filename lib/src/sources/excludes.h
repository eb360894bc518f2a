#pragma once

#include <string>
#include <vector>

#include "sources/member.h"

namespace optype_collector::internal {

/// Whether a glob matches the member's name, or its path below `root`. In an archive, `root` is the
/// top folder, and the path may also be given with it.
bool is_excluded(const Member& member, const std::vector<std::string>& globs,
                 const std::string& root);

}  // namespace optype_collector::internal
