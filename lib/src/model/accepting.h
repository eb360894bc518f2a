#pragma once

#include <string>

#include "model/diagnostics.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// How the user accepts what a run has found: the words "with" or the like, and the flags that
/// write the entries. Those name the allow file in use, or else `optypes.json`. With a `cann`, they
/// accept what that CANN would bring.
Fix how_to_accept(const Report& report, const std::string& cann = {});

}  // namespace optype_collector::internal
