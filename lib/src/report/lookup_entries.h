#pragma once

#include <vector>

#include "optype_collector/report.h"
#include "report/entry.h"

namespace optype_collector::internal {

constexpr const char* kLookupRule = "which";

/// An entry for each name of `--which`, and for each other answer that it has on some SoCs. It is
/// an error if that name fails the run.
std::vector<Entry> lookup_entries(const Report& report);

}  // namespace optype_collector::internal
