#pragma once

#include "commands/question.h"
#include "model/workspace_state.h"
#include "policy/findings.h"

namespace optype_collector::internal {

/// `--which`: who provides each of the names, on each SoC.
Findings which(const WorkspaceState& workspace, const Question& question);

}  // namespace optype_collector::internal
