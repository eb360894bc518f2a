#pragma once

#include "commands/question.h"
#include "model/workspace_state.h"
#include "policy/findings.h"

namespace optype_collector::internal {

Findings list_builtin(const WorkspaceState& workspace, const Question& question);
Findings list_custom(const WorkspaceState& workspace, const Question& question);
Findings list_all(const WorkspaceState& workspace, const Question& question);
Findings list_socs(const WorkspaceState& workspace, const Question& question);

Findings snapshot(const WorkspaceState& workspace, const Question& question);

}  // namespace optype_collector::internal
