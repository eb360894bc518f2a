#include "conflicts/projects.h"

#include <fmt/format.h>

#include "conflicts/differing_builds.h"
#include "conflicts/rivals.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// What `relate` says of each pair of packages.
class Relations {
 public:
  Relations(const std::vector<Package>& packages, const Project& project)
      : rows_(packages.size(), std::vector<Relation>(packages.size())) {
    const std::vector<Profile> profiles =
        mapped(packages, [&](const Package& each) { return profile_of(each, project); });
    Containment containment(project.renamed);
    for (std::size_t left = 0; left < packages.size(); ++left) {
      for (std::size_t right = 0; right < left; ++right)
        rows_[left][right] = rows_[right][left] =
            relate(profiles[left], profiles[right], project, containment);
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

/// The package and its other builds, in order. If A is tied to B and B to C, but not A to C, nobody
/// knows which belong together, so each stays by itself.
std::vector<std::size_t> builds_to_merge(const std::vector<std::vector<std::size_t>>& builds,
                                         std::size_t index) {
  const bool is_closed =
      !any(builds[index], [&](std::size_t other) { return builds[other] != builds[index]; });
  return is_closed ? builds[index] : std::vector{index};
}

bool is_read_whole(const Package& package) {
  return package.gaps.empty() && !any(package.files, [](const DeclaringFile& file) {
           return file.content->failure.has_value();
         });
}

/// For each package, whether it only repeats another: a copy of a library, or a by-product whose
/// operators all stand in another package of its build folder. Left in, it would be one more party
/// to each conflict of that package.
std::vector<bool> find_copies(const std::vector<Package>& packages, const Relations& relations) {
  // Both sides are builds, so the old names of `--renamed`, which only a source has, play no part.
  Containment containment({});
  std::vector<bool> is_copy(packages.size());
  for (std::size_t index = 0; index < packages.size(); ++index) {
    const Package& package = packages[index];
    // The other must not be dropped itself, or two equal by-products would remove each other.
    const auto has_it_all = [&](std::size_t other) {
      return !is_copy[other] && containment.has_every_operator_unbroken(packages[other], package) &&
             difference(apis_of(package), apis_of(packages[other])).empty();
    };
    is_copy[index] =
        (is_lone_library(package) && !relations.tied(index, Tie::library_copy).empty()) ||
        (package.clues.build.is_by_product && is_read_whole(package) &&
         any(relations.tied(index, Tie::by_product), has_it_all));
  }
  return is_copy;
}

std::vector<Package> merge_and_drop_copies(std::vector<Package> packages,
                                           const Relations& relations, Diagnostics& diagnostics) {
  const std::vector<bool> is_copy = find_copies(packages, relations);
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
    // A group is merged once, when its first member is reached.
    if (is_copy[index] || group.front() != index) continue;
    std::vector<Package> members;
    for (const std::size_t each : group) members.push_back(std::move(packages[each]));
    append(diagnostics, find_differing_builds(members));
    merged.push_back(merge_builds(std::move(members)));
  }
  return merged;
}

std::string why_earlier_build(Evidence evidence, const Package& source) {
  if (evidence == Evidence::distribution) return "the project file names its distribution";
  if (evidence == Evidence::listed_vendor) return "the project file lists its vendor name";
  if (evidence == Evidence::installed_vendor) return "the next install replaces it";
  return source.name + " has every operator of it";
}

Diagnostic earlier_build(const Package& installed, const Package& source, const Relation& relation,
                         const Project& project) {
  std::string subject = fmt::format(
      "The installed package {} is taken for an earlier build, and is no conflict, since {}",
      label_of(installed), why_earlier_build(relation.evidence, source));
  std::vector<std::string> removed;
  // The install removes an operator under its old name too, so `--renamed` is not counted here.
  if (is_replaced_by_next_install(installed, profile_of(source, project)))
    removed = Containment({}).operators_lacking(source, installed);
  if (!removed.empty())
    subject += ". That install would remove " + join_some(removed, kMostOperatorsNamed);
  const bool may_be_strangers =
      relation.is_assumed || (!removed.empty() && is_default_vendor(installed.name));
  return diagnose(code::kEarlierBuild, std::move(subject))
      .naming(installed.path)
      .with_fix(
          may_be_strangers
              ? R"(If it is another team's, build under a vendor name of your own, and list it under )"
                R"("vendors" in optypes.json.)"
              : "");
}

/// The archive that holds the package, or else its folder. People know an installer by its own
/// name.
std::string outer_path(const Package& package) {
  return package.path.substr(0, package.path.find("!/"));
}

Diagnostic assumed_one_project(const Package& one, const Package& other, Evidence evidence,
                               const std::vector<std::string>& names) {
  const char* why = evidence == Evidence::other_cpus   ? "they are for different CPUs"
                    : evidence == Evidence::other_socs ? "they are for different SoCs"
                                                       : "one has every operator of the other";
  const bool has_source = one.origin.form == Form::source || other.origin.form == Form::source;
  Diagnosis warning =
      diagnose(
          code::kAssumedOneProject,
          fmt::format("{} and {} are taken for one project, since {}. So these are no conflict: {}",
                      one.path, other.path, why, join_some(names, kMostOperatorsNamed)))
          .in(other.path)
          .with_fix(
              has_source
                  ? R"(To settle it, build under a vendor name of your own, and list it under )"
                    R"("vendors" in optypes.json.)"
                  : "To settle it, build each project under a vendor_name of its own.");
  return std::move(warning).listing({outer_path(one), outer_path(other)});
}

/// Tells of each name that is no conflict only because a tie of this kind is assumed. A name is
/// told once for each package, so that many builds give no warning for each pair.
Diagnostics find_assumed_ties(const std::vector<Package>& packages, const Relations& relations,
                              Tie tie) {
  std::vector<std::vector<std::string>> names;
  Diagnostics warnings;
  for (const Package& package : packages) {
    const std::size_t index = names.size();
    std::vector<std::string>& own = names.emplace_back(optypes_of(package));
    append(own, apis_of(package));
    sort_unique(own);
    std::vector<std::string> untold = own;
    for (std::size_t earlier = 0; earlier < index && !untold.empty(); ++earlier) {
      const Relation& relation = relations.of(earlier, index);
      if (relation.tie != tie || !relation.is_assumed) continue;
      const std::vector<std::string> shared = shared_with(untold, names[earlier]);
      if (shared.empty()) continue;
      untold = difference(untold, shared);
      warnings.push_back(
          assumed_one_project(packages[earlier], package, relation.evidence, shared));
    }
  }
  return warnings;
}

/// Where two packages have one label, gives each a new one with this path of its own.
void label_namesakes_by(std::string (*path_for)(const Package&), std::vector<Package>& packages) {
  std::map<std::string, std::size_t> counts;
  for (const Package& package : packages) ++counts[label_of(package)];
  for (Package& package : packages) {
    if (counts[label_of(package)] < 2 || package.path.empty()) continue;
    const std::string path = path_for(package);
    package.origin.label =
        package.origin.form == Form::built ? fmt::format("{} ({})", package.name, path) : path;
  }
}

void label_namesakes(std::vector<Package>& packages) {
  label_namesakes_by(outer_path, packages);
  // Two packages in one archive still share a label.
  label_namesakes_by([](const Package& package) { return package.path; }, packages);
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
    warnings.push_back(diagnose(code::kVendorNameShared,
                                fmt::format("Separate packages share the vendor name {}: {}", name,
                                            join(paths, " and ")))
                           .in(paths.back()));
  }
  return warnings;
}

/// Notes in the package at `index` which others are of its project. A build of a source also joins
/// that source's checkout if it is a candidate, and gets the warning `earlier-build` if it is
/// installed.
void record_ties(std::vector<Package>& packages, std::size_t index, const Relations& relations,
                 const Project& project, Diagnostics& diagnostics) {
  Package& package = packages[index];
  // A number only tells packages apart, so it stays when others are dropped. 0 stands for CANN.
  package.origin.number = index + 1;
  for (const Tie tie :
       {Tie::later_copy, Tie::one_wheel, Tie::by_product, Tie::builds, Tie::source_and_build}) {
    for (const std::size_t other : relations.tied(index, tie))
      package.origin.same_project.push_back(other + 1);
  }
  if (package.origin.form != Form::built) return;
  for (const std::size_t source : relations.tied(index, Tie::source_and_build)) {
    if (!is_candidate(package.activation)) {
      diagnostics.push_back(
          earlier_build(package, packages[source], relations.of(index, source), project));
    } else if (!package.origin.checkout) {
      package.origin.checkout = packages[source].origin.checkout;
    }
  }
}

}  // namespace

Projects sort_into_projects(std::vector<Package> packages, const Project& project) {
  Projects result;
  const std::size_t given = packages.size();
  Relations relations(packages, project);
  result.diagnostics = find_assumed_ties(packages, relations, Tie::builds);
  packages = merge_and_drop_copies(std::move(packages), relations, result.diagnostics);
  // Merging moved the packages, and a merged one may have ties that none of its builds had. A
  // warning that comes twice is removed later, with all other repeats.
  if (packages.size() != given) {
    relations = Relations(packages, project);
    append(result.diagnostics, find_assumed_ties(packages, relations, Tie::builds));
  }
  append(result.diagnostics, find_assumed_ties(packages, relations, Tie::source_and_build));
  // An installed package that a candidate replaces is left out, which moves those after it.
  // `new_indexes` tells where each one that stays will stand in the result.
  std::vector<bool> stays;
  std::vector<std::size_t> new_indexes;
  for (std::size_t index = 0; index < packages.size(); ++index) {
    new_indexes.push_back(static_cast<std::size_t>(std::count(stays.begin(), stays.end(), true)));
    stays.push_back(is_candidate(packages[index].activation) ||
                    relations.tied(index, Tie::replacement).empty());
    if (stays.back()) record_ties(packages, index, relations, project, result.diagnostics);
  }
  std::size_t candidates = 0;
  for (std::size_t index = 0; index < packages.size(); ++index) {
    Package& package = packages[index];
    if (is_candidate(package.activation)) package.activation.position = candidates++;
    if (stays[index]) {
      result.packages.push_back(std::move(package));
      continue;
    }
    // Only an installer that wipes the vendor's folder can lose operators unawares. If a wheel
    // replaces its own distribution, that is an ordinary upgrade, and the old package is just
    // dropped.
    std::vector<std::size_t> by;
    for (const std::size_t other : relations.tied(index, Tie::replacement)) {
      if (relations.of(index, other).evidence == Evidence::installed_vendor)
        by.push_back(new_indexes[other]);
    }
    if (!by.empty()) result.replaced.push_back({std::move(package), std::move(by)});
  }
  label_namesakes(result.packages);
  append(result.diagnostics, find_shared_vendor_names(result.packages));
  return result;
}

}  // namespace optype_collector::internal
