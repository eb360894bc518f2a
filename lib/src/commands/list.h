#pragma once

#include "commands/question.h"
#include "model/workspace_state.h"
#include "policy/findings.h"

namespace optype_collector::internal {

/// CANN's own OpTypes.
Findings list_builtin(const WorkspaceState& workspace, const Question& question);

/// `--custom`: those of the custom packages.
Findings list_custom(const WorkspaceState& workspace, const Question& question);

/// `--all`: both.
Findings list_all(const WorkspaceState& workspace, const Question& question);

/// `--list-socs`: the SoC folders of CANN, with their public names.
Findings list_socs(const WorkspaceState& workspace, const Question& question);

/// `--snapshot`: CANN's own OpTypes, and the text of the file that stores them.
Findings snapshot(const WorkspaceState& workspace, const Question& question);

}  // namespace optype_collector::internal
