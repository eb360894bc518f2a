#pragma once

#include "commands/question.h"
#include "model/workspace_state.h"
#include "policy/findings.h"

namespace optype_collector::internal {

/// `--diff`: what another CANN changes, and the conflicts that it would bring.
Findings diff(const WorkspaceState& workspace, const Question& question);

}  // namespace optype_collector::internal
