#pragma once

#include "analysis/findings.h"
#include "commands/question.h"
#include "model/workspace_state.h"
#include "sources/member.h"

namespace optype_collector::internal {

Findings list_builtin(const WorkspaceState& workspace, const Question& question);
Findings list_custom(const WorkspaceState& workspace, const Question& question);
Findings list_all(const WorkspaceState& workspace, const Question& question);
Findings list_socs(const WorkspaceState& workspace, const Question& question);

Findings snapshot(const WorkspaceState& workspace, const Question& question);

}  // namespace optype_collector::internal
