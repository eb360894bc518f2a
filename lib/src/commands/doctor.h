#pragma once

#include "commands/question.h"
#include "model/workspace_state.h"
#include "policy/findings.h"

namespace optype_collector::internal {

/// `--doctor`: the load order, and all that would keep an operator from running as it was meant to.
Findings doctor(const WorkspaceState& workspace, const Question& question);

}  // namespace optype_collector::internal
