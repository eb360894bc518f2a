#include "load/builds.h"

#include <fmt/format.h>

#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// No folder has this name, so it selects only what is declared without a SoC.
const std::string kNoSoc;

std::vector<std::string> optypes_on(const Package& build, const std::string& soc) {
  const Socs folders = {soc};
  return optypes_of(build, &folders);
}

Socs socs_or_none(const Package& build) { return build.socs.empty() ? Socs{kNoSoc} : build.socs; }

std::optional<std::string> distribution_key(const Package& build) {
  if (!build.origin.distribution) return std::nullopt;
  return pip_spelling(build.origin.distribution->name);
}

}  // namespace

std::size_t BuildGroups::add(Found found, std::size_t path_index, Diagnostics& diagnostics) {
  const Package& build = found.package;
  const std::pair tree(path_index, found.tree);
  std::optional<std::size_t> number;
  // Installers on disk are in one folder even if each was named by itself.
  const bool is_nested = found.installer_folder && !found.is_installer_on_disk;
  const std::tuple beside(is_nested ? path_index + 1 : 0, found.installer_folder.value_or(FileId()),
                          build.name);
  const auto sibling =
      found.installer_folder ? by_installer_folder_.find(beside) : by_installer_folder_.end();
  if (sibling != by_installer_folder_.end() && groups_[sibling->second].trees.count(tree) == 0) {
    number = sibling->second;
    internal::add(diagnostics, compare(groups_[*number], build));
  } else {
    number = agreeing_group(found, path_index);
  }
  if (!number) {
    number = groups_.size();
    groups_.emplace_back();
  }
  if (found.installer_folder) by_installer_folder_.emplace(beside, *number);
  by_path_and_name_[{path_index, build.name}].insert(*number);

  Group& group = groups_[*number];
  group.trees.insert(tree);
  if (!group.distribution) group.distribution = distribution_key(build);
  if (group.distribution)
    by_distribution_and_name_[{*group.distribution, build.name}].insert(*number);
  for (const std::string& soc : socs_or_none(build)) {
    group.variants_by_soc[soc].emplace(optypes_on(build, soc), build.path);
  }
  group.builds.push_back(std::move(found.package));
  return *number;
}

Package BuildGroups::take(std::size_t number) {
  std::vector<Package>& builds = groups_[number].builds;
  if (builds.size() == 1) return std::move(builds.front());
  Package merged;
  static_cast<PackageInfo&>(merged) = builds.front();
  for (const Package& build : builds) {
    absorb(merged, build);
    if (!merged.id) merged.id = build.id;
  }
  merged.builds = std::move(builds);
  return merged;
}

/// Nothing if, on each SoC that they share, some build of the group has the same OpTypes.
std::optional<Diagnostic> BuildGroups::compare(const Group& group, const Package& build) {
  for (const auto& [group_soc, variants] : group.variants_by_soc) {
    for (const std::string& own_soc : socs_or_none(build)) {
      if (own_soc != group_soc && own_soc != kNoSoc && group_soc != kNoSoc) continue;
      const std::vector<std::string> names = optypes_on(build, own_soc);
      if (variants.count(names) != 0) continue;
      const auto& [other_names, other_path] = *variants.begin();
      std::vector<std::string> unshared = difference(other_names, names);
      append(unshared, difference(names, other_names));
      const std::string soc = std::max(own_soc, group_soc);
      return diagnostic(
          code::kInstallersDiffer,
          fmt::format("Installers of vendor {} differ in OpTypes for {} ({}): {} and {}",
                      build.name, soc == kNoSoc ? "every SoC" : soc, join_some(unshared),
                      other_path, build.path),
          build.path, "Remove the stale installer, or give the two different vendor names.");
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> BuildGroups::agreeing_group(const Found& found, std::size_t path_index) {
  const std::optional<std::string> distribution = distribution_key(found.package);
  std::set<std::size_t> namesakes = by_path_and_name_[{path_index, found.package.name}];
  // `dist/*.whl` gives each wheel of a distribution as a PATH of its own.
  if (distribution) {
    const std::set<std::size_t>& own =
        by_distribution_and_name_[{*distribution, found.package.name}];
    namesakes.insert(own.begin(), own.end());
  }
  for (const std::size_t number : namesakes) {
    const Group& group = groups_[number];
    const bool is_other_distribution =
        distribution && group.distribution && distribution != group.distribution;
    if (group.trees.count({path_index, found.tree}) == 0 && !is_other_distribution &&
        !compare(group, found.package)) {
      return number;
    }
  }
  return std::nullopt;
}

}  // namespace optype_collector::internal
