#include "analysis/snapshot.h"

#include "cann/soc_names.h"
#include "commands/commands.h"
#include "util/containers.h"

namespace optype_collector::internal {

Findings snapshot(const WorkspaceState& workspace, const Question& question) {
  Findings findings = list_builtin(workspace, question);
  append(findings.report.diagnostics, unread_platforms(*workspace.install));
  findings.snapshot = snapshot_text(take_snapshot(*workspace.install, findings.scanned));
  return findings;
}

}  // namespace optype_collector::internal
