#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "formats/macro_defences.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// Whether a checkout's own source may include headers from a skipped folder of this name.
bool may_lend_headers(std::string_view name);

/// The macros that wrap `OP_ADD` in the headers below these skipped folders. What cannot be read
/// there is passed over, since the report says that the folder was skipped. Throws OverBudget.
MacroFacts wrappers_in_headers(std::vector<Member> folders,
                               const std::function<bool(const Member&)>& excludes);

}  // namespace optype_collector::internal
