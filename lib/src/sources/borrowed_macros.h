#pragma once

#include <functional>
#include <vector>

#include "opdef/macro_defences.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// The macros that wrap `OP_ADD` in the headers below these skipped folders. What cannot be read
/// there is passed over, since the report says that the folder was skipped. Throws OverBudget.
MacroFacts wrappers_in_headers(std::vector<Member> folders,
                               const std::function<bool(const Member&)>& excludes);

}  // namespace optype_collector::internal
