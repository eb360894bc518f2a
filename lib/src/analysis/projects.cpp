#include "analysis/projects.h"

#include <fmt/format.h>

#include <map>

#include "analysis/merge_builds.h"
#include "analysis/rivals.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// What `relate` says of each pair of packages.
class Relations {
 public:
  Relations(const std::vector<Package>& packages, const ProjectNames& project)
      : rows_(packages.size(), std::vector<Relation>(packages.size())) {
    for (std::size_t left = 0; left < packages.size(); ++left) {
      for (std::size_t right = 0; right < left; ++right)
        rows_[left][right] = rows_[right][left] = relate(packages[left], packages[right], project);
    }
  }

  [[nodiscard]] const Relation& of(std::size_t left, std::size_t right) const {
    return rows_[left][right];
  }

  /// The packages that have this tie with the one at `index`.
  [[nodiscard]] std::vector<std::size_t> tied(std::size_t index, Tie tie) const {
    std::vector<std::size_t> others;
    for (std::size_t other = 0; other < rows_.size(); ++other) {
      if (other != index && of(index, other).tie == tie) others.push_back(other);
    }
    return others;
  }

 private:
  std::vector<std::vector<Relation>> rows_;
};

/// The package and its other builds, in order; but only itself unless each two of them are builds
/// of one package, and none of them has a build besides.
std::vector<std::size_t> builds_to_merge(const std::vector<std::vector<std::size_t>>& builds,
                                         std::size_t index) {
  const bool is_closed =
      !any(builds[index], [&](std::size_t other) { return builds[other] != builds[index]; });
  return is_closed ? builds[index] : std::vector{index};
}

std::vector<Package> merge_and_drop_copies(std::vector<Package> packages,
                                           const Relations& relations, Diagnostics& diagnostics) {
  std::vector<bool> is_copy;
  for (std::size_t index = 0; index < packages.size(); ++index)
    is_copy.push_back(is_bare_library(packages[index]) &&
                      !relations.tied(index, Tie::library_copy).empty());
  std::vector<std::vector<std::size_t>> builds;
  for (std::size_t index = 0; index < packages.size(); ++index) {
    std::vector<std::size_t>& own = builds.emplace_back(relations.tied(index, Tie::builds));
    own.push_back(index);
    remove_where(own, [&](std::size_t each) { return is_copy[each]; });
    sort_unique(own);
  }
  std::vector<Package> merged;
  for (std::size_t index = 0; index < packages.size(); ++index) {
    const std::vector<std::size_t> group = builds_to_merge(builds, index);
    if (is_copy[index] || group.front() != index) continue;
    std::vector<Package> members;
    for (const std::size_t each : group) members.push_back(std::move(packages[each]));
    append(diagnostics, find_differing_builds(members));
    merged.push_back(merge_builds(std::move(members)));
  }
  return merged;
}

std::string evidence_text(Evidence evidence, const Package& source) {
  if (evidence == Evidence::distribution) return "the project file names its distribution";
  if (evidence == Evidence::listed_vendor) return "the project file lists its vendor name";
  if (evidence == Evidence::guess)
    return source.name + " declares most of its operators, with no breaking difference";
  return "its vendor name is the one in CMakePresets.json";
}

Diagnostic earlier_build(const Package& installed, const Package& source, Evidence evidence) {
  return diagnostic_at(
      code::kEarlierBuild,
      fmt::format(
          "The installed package {} is taken for an earlier build, and is no conflict, since {}",
          label_of(installed), evidence_text(evidence, source)),
      installed.path,
      evidence == Evidence::guess
          ? R"(If it is another team's, list your own vendor names under "vendors" in optypes.json.)"
          : "");
}

Diagnostics find_shared_vendor_names(const std::vector<Package>& packages) {
  std::map<std::string, std::vector<std::string>> paths_by_name;
  for (const Package& package : packages) {
    const auto is_rival_namesake = [&](const Package& other) {
      return &other != &package && other.name == package.name &&
             other.origin.form != Form::source && !are_one_project(package.origin, other.origin);
    };
    if (package.origin.form != Form::source && any(packages, is_rival_namesake))
      paths_by_name[package.name].push_back(package.path);
  }
  Diagnostics warnings;
  for (const auto& [name, paths] : paths_by_name) {
    warnings.push_back(diagnostic(
        code::kVendorNameShared,
        fmt::format("Separate packages share the vendor name {}: {}", name, join(paths, " and ")),
        paths.back(), "Give each project its own vendor_name, or one install will wipe another."));
  }
  return warnings;
}

/// Notes in the package at `index` who is not its rival.
void record_ties(std::vector<Package>& packages, std::size_t index, const Relations& relations,
                 Diagnostics& diagnostics) {
  Package& package = packages[index];
  package.origin.number = index + 1;
  for (const Tie tie : {Tie::later_copy, Tie::builds, Tie::source_and_build}) {
    for (const std::size_t other : relations.tied(index, tie))
      package.origin.same_project.push_back(other + 1);
  }
  if (package.origin.form != Form::built) return;
  for (const std::size_t source : relations.tied(index, Tie::source_and_build)) {
    if (!is_candidate(package.activation)) {
      diagnostics.push_back(
          earlier_build(package, packages[source], relations.of(index, source).evidence));
    } else if (!package.origin.checkout) {
      package.origin.checkout = packages[source].origin.checkout;
    }
  }
}

}  // namespace

Projects sort_into_projects(std::vector<Package> packages, const ProjectNames& project) {
  Projects result;
  const std::size_t given = packages.size();
  Relations relations(packages, project);
  packages = merge_and_drop_copies(std::move(packages), relations, result.diagnostics);
  if (packages.size() != given) relations = Relations(packages, project);
  std::vector<bool> stays;
  std::vector<std::size_t> new_indexes;
  for (std::size_t index = 0; index < packages.size(); ++index) {
    new_indexes.push_back(static_cast<std::size_t>(std::count(stays.begin(), stays.end(), true)));
    stays.push_back(is_candidate(packages[index].activation) ||
                    relations.tied(index, Tie::replacement).empty());
    if (stays.back()) record_ties(packages, index, relations, result.diagnostics);
  }
  std::size_t candidates = 0;
  for (std::size_t index = 0; index < packages.size(); ++index) {
    Package& package = packages[index];
    if (is_candidate(package.activation)) package.activation.position = candidates++;
    if (stays[index]) {
      result.packages.push_back(std::move(package));
      continue;
    }
    // What pip removes on an upgrade is no loss to warn of.
    std::vector<std::size_t> by;
    for (const std::size_t other : relations.tied(index, Tie::replacement)) {
      if (relations.of(index, other).evidence == Evidence::installed_vendor)
        by.push_back(new_indexes[other]);
    }
    if (!by.empty()) result.replaced.push_back({std::move(package), std::move(by)});
  }
  append(result.diagnostics, find_shared_vendor_names(result.packages));
  return result;
}

}  // namespace optype_collector::internal
