#pragma once

#include <string_view>

namespace optype_collector::internal {

/// The text of `catalog.txt`. It lies in read-only data, so a run that never asks pays nothing.
std::string_view compiled_catalog();

}  // namespace optype_collector::internal
