#pragma once

#include "commands/question.h"
#include "model/workspace_state.h"
#include "policy/findings.h"

namespace optype_collector::internal {

/// `--detect-conflicts`: every conflict among the custom packages and CANN.
Findings detect_conflicts(const WorkspaceState& workspace, const Question& question);

/// `--check`: the conflicts that involve a candidate, and those of the base if there is one.
Findings check(const WorkspaceState& workspace, const Question& question);

}  // namespace optype_collector::internal
