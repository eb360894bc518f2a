#pragma once

#include <string>

#include "model/diagnostics.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// The end of a sentence that begins "accept it", such as "with" and `--write-allow optypes.json`.
/// The command names the allow file in use, if there is one. With a `cann`, it accepts the
/// conflicts that this other CANN would bring.
Fix how_to_accept(const Report& report, const std::string& cann = {});

}  // namespace optype_collector::internal
