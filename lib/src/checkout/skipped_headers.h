#pragma once

// A skipped folder, such as `third_party`, declares nothing, but the source may use its macros.

#include <functional>
#include <vector>

#include "sources/member.h"

namespace optype_collector::internal {

/// The headers below these skipped folders. What cannot be listed there is passed over, since the
/// report says that the folder was skipped.
std::vector<Member> headers_below(std::vector<Member> folders,
                                  const std::function<bool(const Member&)>& excludes);

}  // namespace optype_collector::internal
