#include "commands/diff.h"

#include <fmt/format.h>

#include "advice/name_history.h"
#include "advice/suggestions.h"
#include "cann/catalog.h"
#include "cann/soc_names.h"
#include "commands/scan.h"
#include "conflicts/completeness.h"
#include "conflicts/conflict_finder.h"
#include "conflicts/conflicts.h"
#include "conflicts/diff.h"
#include "conflicts/targets.h"
#include "model/difference.h"
#include "model/verdict.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Returns what today's CANN declares there.
Inventory diff_on(SocScan& soc, const WorkspaceState& workspace, Scan& scan) {
  Diagnostics& diagnostics = scan.diagnostics();
  const Install& today = *workspace.install;
  const Install& other = *workspace.other;
  DiffSide before{today.path, take_inventory(today.builtin, soc.view)};
  for (const Gap& gap : find_gaps(today.builtin, soc.view)) diagnostics.push_back(gap.diagnostic);
  if (has_soc(today.builtin.socs, soc.target.folder))
    add(diagnostics, check_builtin_has_names(today.builtin, soc.view));

  const std::string folder = installed_name(other, soc.target.folder);
  if (!has_soc(other.builtin.socs, folder)) {
    diagnostics.push_back(
        diagnose(code::kSocUnsupported, fmt::format("{} is not a SoC of", soc.target.folder))
            .naming(other.path));
    return {};
  }
  soc.view.folders = folders_read_for(folder);
  scan.add_package(soc, other.builtin);
  add(diagnostics, check_builtin_has_names(other.builtin, soc.view));
  const DiffSide after{other.path, take_inventory(other.builtin, soc.view)};
  append(diagnostics, compare_kinds(before.inventory, after.inventory));
  compare_builtins(before, after, soc.report);

  scan.add_custom_packages(soc);
  append(diagnostics, check_builtin_has_kinds(other.builtin, workspace.custom, soc.view));
  return std::move(before.inventory);
}

/// A conflict that is there today is not new, but may gain differences that nobody has reviewed.
void add_changing_conflicts(const SocScan& soc, const Package& todays_builtin, Findings& findings) {
  if (soc.packages.size() < 2 || soc.packages.front()->type != PackageType::builtin) return;
  std::vector<const Package*> packages = soc.packages;
  packages.front() = &todays_builtin;
  std::map<std::string, std::vector<std::string>> before;
  for (const Conflict& each :
       find_conflicts(packages, {folders_read_for(soc.target.folder), soc.view.scope}))
    before[each.optype] = reviewed_lines(each.resolution.interfaces);
  for (const Conflict& each : soc.report.conflicts) before.erase(each.optype);
  if (before.empty()) return;
  for (Conflict& conflict : find_conflicts(soc.packages, soc.view)) {
    const Provider& own = conflict.resolution.providers.front();
    if (before.count(conflict.optype) == 0 ||
        (soc.target.is_from_all && !own.only_for_socs.empty()))
      continue;
    const auto lines =
        difference(reviewed_lines(conflict.resolution.interfaces), before[conflict.optype]);
    if (lines.empty()) continue;
    const std::string message =
        fmt::format("{} of {} conflicts today too, but would differ in more: {}", conflict.optype,
                    label_of(own), join(lines, "; "));
    Diagnostic warning =
        diagnose(code::kConflictChanges, message).in(own.file).about(conflict.optype);
    findings.changing_conflicts.push_back(
        {soc.target.folder, std::move(conflict), std::move(warning)});
  }
}

}  // namespace

Findings diff(const WorkspaceState& workspace, const Question& question) {
  Scan scan(workspace, question);
  scan.add_unread_config(Unread::side_file);
  std::vector<SocScan> socs =
      scan.select_socs(question.socs, SocRule::builtin, {&*workspace.install, &*workspace.other});
  std::vector<Inventory> today;
  for (SocScan& soc : socs)
    today.push_back(soc.target.is_supported ? diff_on(soc, workspace, scan) : Inventory());
  ConflictFinder(socs).find([&](std::size_t soc, const Conflict& conflict) {
    const bool is_new_soc = !has_soc(workspace.install->builtin.socs, socs[soc].target.folder);
    return is_new_conflict(conflict, today[soc], is_new_soc);
  });
  for (const SocScan& soc : socs)
    add_changing_conflicts(soc, workspace.install->builtin, scan.findings());
  scan.check_coverage();
  Findings findings = scan.finish(std::move(socs));
  date_conflicts(findings.report.socs, *workspace.other);
  suggest_names(findings.report.socs, workspace, compiled_catalog());
  return findings;
}

}  // namespace optype_collector::internal
