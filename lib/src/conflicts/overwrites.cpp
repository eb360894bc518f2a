#include "conflicts/overwrites.h"

#include <fmt/format.h>

#include <set>

#include "conflicts/listing.h"
#include "conflicts/profile.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Only one build gets installed, so each must keep the operators of its own SoCs. On a SoC that no
/// build has, any of them wipes what was there.
std::vector<const Package*> builds_that_may_be_installed(const Package& candidate,
                                                         const View& view) {
  if (candidate.builds.empty()) return {&candidate};
  std::vector<const Package*> all;
  std::vector<const Package*> for_this_soc;
  for (const Package& build : candidate.builds) {
    if (!replaces_namesake(build)) continue;
    all.push_back(&build);
    if (counts_for(build.socs, view.folders)) for_this_soc.push_back(&build);
  }
  return for_this_soc.empty() ? all : for_this_soc;
}

std::vector<std::string> lost_optypes(const Package& installed, const Package& build,
                                      const View& view) {
  std::vector<std::string> lost =
      difference(list_package(installed, view, {}).optypes, list_package(build, view, {}).optypes);
  // In the full scope, a prototype that the build keeps would hide the loss of its kernel on this
  // SoC, so the lists are compared by themselves too. A build without any list is exempt, since it
  // has its kernels in its library.
  if (view.scope == Scope::full && any(build.files, is_operator_list)) {
    append(lost, difference(listed_optypes_of(installed, &view.folders),
                            listed_optypes_of(build, &view.folders)));
    sort_unique(lost);
  }
  return lost;
}

}  // namespace

std::vector<Overwrite> find_overwrites(const WorkspaceState& workspace, const View& view) {
  std::vector<Overwrite> overwrites;
  for (const Replaced& replaced : workspace.replaced) {
    if (!has_something(replaced.package, view)) continue;
    for (const std::size_t index : replaced.by) {
      // Builds that lose the same operators are reported once, under the first of them.
      std::set<std::vector<std::string>> reported;
      for (const Package* build : builds_that_may_be_installed(workspace.custom[index], view)) {
        const auto [lost, is_new] = reported.insert(lost_optypes(replaced.package, *build, view));
        if (!is_new) continue;
        Overwrite& overwrite =
            overwrites.emplace_back(Overwrite{build->name, replaced.package.path, build->path, {}});
        for (const std::string& optype : *lost) overwrite.losses.push_back({optype, {}});
      }
    }
  }
  return overwrites;
}

Diagnostics unchecked_overwrites(const WorkspaceState& workspace, const Socs& scanned) {
  Diagnostics warnings;
  for (const Replaced& replaced : workspace.replaced) {
    const Socs socs = difference(replaced.package.socs, scanned);
    if (socs.empty()) continue;
    const std::string& path = replaced.package.path;
    warnings.push_back(
        diagnose(code::kOverwriteOtherSocs,
                 fmt::format("A candidate would also replace the operators for {} in", join(socs)))
            .naming(path));
  }
  return warnings;
}

}  // namespace optype_collector::internal
