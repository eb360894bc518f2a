#pragma once

#include <string>

#include "cann/layout.h"
#include "model/excerpts.h"
#include "sources/budget.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// Reads the names in a built package's file with the reader of its role, and leaves their details
/// to be read into the package's `pool`. `budget` may be null, and `buffer` is scratch space. May
/// throw OverBudget.
Content read_declaring_file(const Member& member, const Match& match, Area area, Budget* budget,
                            const std::shared_ptr<DetailPool>& pool, std::string& buffer);

}  // namespace optype_collector::internal
