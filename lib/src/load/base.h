#pragma once

#include "load/open_workspace.h"

namespace optype_collector::internal {

/// Why `--base` cannot stand for the project's top, which is `top`.
std::optional<Diagnostic> base_problem(const std::string& base, const std::string& top);

/// Opens the PATHs of `inputs` as they are in the earlier checkout, against today's CANN.
Base open_base(const Inputs& inputs, const std::string& top, Load load, const Install& install);

}  // namespace optype_collector::internal
