#pragma once

#include <string>

#include "cann/layout.h"
#include "sources/budget.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// Reads a built package's file with the reader of its role. `budget` may be null, and `buffer` is
/// scratch space. May throw OverBudget.
Content read_declaring_file(const Member& member, const Match& match, Area area, Budget* budget,
                            std::string& buffer);

}  // namespace optype_collector::internal
