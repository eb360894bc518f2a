#include "commands/which.h"

#include "commands/scan.h"
#include "conflicts/conflict_finder.h"
#include "conflicts/conflicts.h"
#include "conflicts/targets.h"
#include "hazards/lookup.h"
#include "model/asked_name.h"
#include "model/verdict.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Whoever names no SoC asks whether this machine has the name at all. So a SoC that lacks it does
/// not fail the run if another has it.
void excuse_misses(std::vector<SocScan>& socs, std::size_t name_count) {
  for (std::size_t index = 0; index < name_count; ++index) {
    const auto has_it = [&](const SocScan& soc) {
      // An unsupported SoC has no lookups. Any other has one for each name, in their order.
      return index < soc.report.lookups.size() && is_answered(soc.report.lookups[index]);
    };
    if (!any(socs, has_it)) continue;
    for (SocScan& soc : socs) {
      if (index < soc.report.lookups.size())
        soc.report.lookups[index].found_on_other_soc = !has_it(soc);
    }
  }
}

}  // namespace

Findings which(const WorkspaceState& workspace, const Question& question) {
  const Install& install = *workspace.install;
  Scan scan(workspace, question);
  // `config.ini` gives the load order, and so decides the winner that `--which` reports.
  scan.add_unread_config(Unread::declarations);
  std::vector<SocScan> socs =
      scan.select_socs(question.socs.empty() ? socs_with_kernels(install) : question.socs,
                       SocRule::builtin, {&install});
  std::vector<AskedName> names;
  for (const std::string& typed : question.names)
    names.push_back(name_to_look_up(typed, workspace));
  for (SocScan& soc : socs) {
    if (!soc.target.is_supported) continue;
    scan.add_package(soc, install.builtin);
    scan.add_custom_packages(soc);
    for (std::size_t index = 0; index < names.size(); ++index) {
      Lookup& lookup =
          soc.report.lookups.emplace_back(look_up(names[index], soc.packages, workspace, soc.view));
      if (question.names[index] != lookup.name) lookup.typed = question.names[index];
      append(scan.diagnostics(), find_other_soc_shadows(lookup.name, lookup.resolution));
    }
  }
  if (question.socs.empty()) excuse_misses(socs, question.names.size());
  scan.check_coverage();
  return scan.finish(std::move(socs));
}

}  // namespace optype_collector::internal
