#pragma once

#include <ostream>
#include <string>
#include <vector>

#include "optype_collector/options.h"

namespace optype_collector::cli {

/// The whole program. `arguments` is without the program's name. Returns the exit code.
int run_cli(const std::vector<std::string>& arguments, const EnvironmentLookup& environment,
            std::ostream& out, std::ostream& err, bool is_terminal = false);

}  // namespace optype_collector::cli
