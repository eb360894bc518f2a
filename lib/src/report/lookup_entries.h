#pragma once

#include <vector>

#include "optype_collector/report.h"
#include "report/entry.h"

namespace optype_collector::internal {

constexpr const char* kLookupRule = "which";

/// An entry for each distinct answer to a name of `--which`, with the SoCs that give that answer.
/// The entry is an error if its lookup fails the run.
std::vector<Entry> lookup_entries(const Report& report);

}  // namespace optype_collector::internal
