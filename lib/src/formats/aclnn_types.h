#pragma once

#include <string_view>

namespace optype_collector::internal {

/// Whether this CMake code of CANN's has the build generate an operator's public APIs, as in
/// `add_modules_sources(OPTYPE mat_mul ACLNNTYPE aclnn)`. `optype` is spelled as it is there.
bool generates_aclnn(std::string_view cmake, std::string_view optype);

}  // namespace optype_collector::internal
