#include "commands/list.h"

#include "cann/soc_names.h"
#include "commands/scan.h"
#include "conflicts/conflict_finder.h"
#include "conflicts/listing.h"
#include "conflicts/snapshot.h"
#include "conflicts/targets.h"
#include "formats/snapshot_file.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Lists the custom packages, after the built-in package of each of `installs`.
Findings list_with_custom(const WorkspaceState& workspace, const Question& question, SocRule rule,
                          const std::vector<const Install*>& installs) {
  Scan scan(workspace, question);
  scan.add_unread_config(Unread::side_file);
  std::vector<SocScan> socs = scan.select_socs(question.socs, rule, installs);
  for (SocScan& soc : socs) {
    if (!soc.target.is_supported) continue;
    for (const Install* install : installs) scan.add_package(soc, install->builtin);
    scan.add_custom_packages(soc);
  }
  scan.check_coverage();
  scan.add_documented_notes(socs);
  return scan.finish(std::move(socs));
}

}  // namespace

Findings list_builtin(const WorkspaceState& workspace, const Question& question) {
  Scan scan(workspace, question);
  std::vector<SocScan> socs =
      scan.select_socs(question.socs, SocRule::builtin, {&*workspace.install});
  for (SocScan& soc : socs) {
    if (soc.target.is_supported) scan.add_package(soc, workspace.install->builtin);
  }
  return scan.finish(std::move(socs));
}

Findings list_custom(const WorkspaceState& workspace, const Question& question) {
  return list_with_custom(workspace, question, SocRule::builtin_or_custom, {});
}

Findings list_all(const WorkspaceState& workspace, const Question& question) {
  return list_with_custom(workspace, question, SocRule::builtin, {&*workspace.install});
}

Findings list_socs(const WorkspaceState& workspace, const Question& question) {
  const Install& install = *workspace.install;
  Scan scan(workspace, question);
  const std::vector<SocName> names = soc_names_of(install);
  for (const std::string& folder : install.builtin.socs) {
    SupportedSoc& soc = scan.findings().report.supported_socs.emplace_back();
    soc.folder = folder;
    for (const SocName& name : names) {
      if (has_soc({folder}, name.folder)) soc.names.push_back(name.name);
    }
  }
  append(scan.diagnostics(), unread_platforms(install));
  if (install.builtin.socs.empty()) append(scan.diagnostics(), unsupported_soc(install, kAllSocs));
  return scan.finish();
}

Findings snapshot(const WorkspaceState& workspace, const Question& question) {
  Findings findings = list_builtin(workspace, question);
  append(findings.report.diagnostics, unread_platforms(*workspace.install));
  findings.snapshot = snapshot_text(take_snapshot(*workspace.install, findings.scanned));
  return findings;
}

}  // namespace optype_collector::internal
