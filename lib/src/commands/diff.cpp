#include "commands/diff.h"

#include <fmt/format.h>

#include <mutex>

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

/// Compares the two CANNs on one SoC, and adds the other CANN and the custom packages to `soc`.
/// Returns what today's CANN declares there, which later tells whether a conflict is new.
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

/// The conflicts with the other CANN that are not new. Each may gain differences that nobody has
/// reviewed.
class ChangingConflicts {
 public:
  /// `socs` must outlive this.
  ChangingConflicts(const std::vector<SocScan>& socs, const Package& todays_builtin) : socs_(socs) {
    for (const SocScan& soc : socs) {
      std::vector<Inventory>& inventories = todays_.emplace_back();
      // `diff_on` put the other CANN first, and the custom packages after it. Today's CANN takes
      // its place here. A SoC that lacks either side has no conflict with CANN to compare.
      if (soc.packages.size() < 2 || soc.packages.front()->type != PackageType::builtin) continue;
      std::vector<const Package*> packages = soc.packages;
      packages.front() = &todays_builtin;
      inventories =
          take_inventories(packages, {folders_read_for(soc.target.folder), soc.view.scope});
    }
  }

  /// Keeps the conflict if it differs in more than it does today. Any thread may call it.
  void offer(std::size_t at, const Conflict& conflict) {
    const SocScan& soc = socs_[at];
    // CANN loads last, so the first provider is a custom package.
    const Provider& own = conflict.resolution.providers.front();
    // Nobody asked about this SoC, and the package has no kernel for it, so there is nothing to
    // review.
    if (soc.target.is_from_all && !own.only_for_socs.empty()) return;
    const std::optional<Conflict> today = find_conflict(todays_[at], conflict.optype);
    if (!today) return;
    const auto lines = difference(reviewed_lines(conflict.resolution.interfaces),
                                  reviewed_lines(today->resolution.interfaces));
    if (lines.empty()) return;
    const std::string message =
        fmt::format("{} of {} conflicts today too, but would differ in more: {}", conflict.optype,
                    label_of(own), join(lines, "; "));
    const std::lock_guard<std::mutex> lock(mutex_);
    found_[{at, conflict.optype}] = {
        soc.target.folder, conflict,
        diagnose(code::kConflictChanges, message).in(own.file).about(conflict.optype)};
  }

  /// By SoC, and then by name.
  std::vector<ChangingConflict> take() {
    std::vector<ChangingConflict> all;
    for (auto& [soc_and_name, each] : found_) all.push_back(std::move(each));
    return all;
  }

 private:
  const std::vector<SocScan>& socs_;
  std::vector<std::vector<Inventory>> todays_;  ///< for each SoC, with today's CANN
  std::mutex mutex_;
  std::map<std::pair<std::size_t, std::string>, ChangingConflict> found_;
};

}  // namespace

Findings diff(const WorkspaceState& workspace, const Question& question) {
  Scan scan(workspace, question);
  scan.add_unread_config(Unread::side_file);
  std::vector<SocScan> socs =
      scan.select_socs(question.socs, SocRule::builtin, {&*workspace.install, &*workspace.other});
  std::vector<Inventory> today;
  for (SocScan& soc : socs)
    today.push_back(soc.target.is_supported ? diff_on(soc, workspace, scan) : Inventory());
  ChangingConflicts changing(socs, workspace.install->builtin);
  ConflictFinder(socs).find([&](std::size_t soc, const Conflict& conflict) {
    const SocToday known = has_soc(workspace.install->builtin.socs, socs[soc].target.folder)
                               ? SocToday::present
                               : SocToday::absent;
    const bool is_new = is_new_conflict(conflict, today[soc], known);
    if (!is_new) changing.offer(soc, conflict);
    return is_new;
  });
  scan.findings().changing_conflicts = changing.take();
  scan.check_coverage();
  Findings findings = scan.finish(std::move(socs));
  date_conflicts(findings.report.socs, *workspace.other);
  suggest_names(findings.report.socs, workspace, compiled_catalog());
  return findings;
}

}  // namespace optype_collector::internal
