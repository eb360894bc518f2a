#include "policy/pairs.h"

#include <array>
#include <map>
#include <set>

#include "compare/comparison.h"
#include "compare/interfaces.h"
#include "conflicts/inventory.h"
#include "model/difference.h"
#include "model/spelling.h"
#include "model/verdict.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// How two packages differ over a name. The worst comes first.
enum class Grade { breaking, different, unknown, same };

std::vector<std::string>& names_with(Grade grade, PackagePair& pair) {
  constexpr std::array kLists = {&PackagePair::breaking, &PackagePair::different,
                                 &PackagePair::unknown, &PackagePair::same};
  return pair.*kLists.at(static_cast<std::size_t>(grade));
}

/// Breaking differences come first among `differences`, so the first one tells whether there is
/// any.
Grade grade_of(const Differences& differences, const std::vector<Aspect>& compared) {
  if (!differences.empty())
    return is_breaking(differences[0].aspect) ? Grade::breaking : Grade::different;
  return compared.empty() ? Grade::unknown : Grade::same;
}

/// The `origin.number`s of two packages, the lower first. CANN's is 0, so its pairs sort first.
/// Pairs of two custom packages are then printed last, nearest to the verdict.
using PairKey = std::pair<std::size_t, std::size_t>;

/// What one name is to one pair, on all SoCs together.
struct Clash {
  std::optional<Grade> worst = {};  ///< nothing if it is allowed on every SoC
  /// On some SoC where it fails, neither package has the operator only for other SoCs.
  bool has_both_kernels = false;
  Socs socs = {};  ///< those on which it fails; used only if `has_both_kernels` stays false
};

/// One conflict that is not folded, and the SoCs that have it.
struct Occurrences {
  Socs failing_on;  ///< empty if it is allowed on all of them
};

void add_clashes(const Resolution& resolution, const Occurrences& occurrences,
                 std::map<PairKey, Clash>& clashes) {
  const auto add_clash = [&](const Provider& left, const Provider& right, Grade grade) {
    // This adds the pair even for an allowed conflict, so that it can list the name as allowed.
    Clash& clash = clashes[std::minmax(left.origin.number, right.origin.number)];
    if (occurrences.failing_on.empty()) return;
    clash.worst = std::min(clash.worst.value_or(grade), grade);
    if (left.only_for_socs.empty() && right.only_for_socs.empty()) clash.has_both_kernels = true;
    if (!clash.has_both_kernels) append(clash.socs, occurrences.failing_on);
  };
  // Most conflicts have only one pair, which has been compared already.
  if (const auto two = one_provider_per_package(resolution); two.size() == 2) {
    static const Differences kNone;
    const InterfaceComparison& interfaces = resolution.interfaces;
    return add_clash(
        *two[0], *two[1],
        grade_of(interfaces.details ? *interfaces.details : kNone, interfaces.compared));
  }
  compare_pairs(resolution.providers,
                [&](const Provider& left, const Provider& right, const Comparison& pair) {
                  add_clash(left, right, grade_of(pair.differences, pair.compared));
                });
}

/// Each pair of packages that has a conflict. `first` and `second` are left for `add_pairs` to
/// fill.
std::map<PairKey, PackagePair> conflicting_pairs(const Report& report) {
  std::map<std::string_view, std::map<const Conflict*, Occurrences>> by_name;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& each : soc.conflicts) {
      Occurrences& occurrences = by_name[each.optype][&original_of(report, each)];
      if (!each.allowed_reason) occurrences.failing_on.push_back(soc.folder);
    }
  }
  std::map<PairKey, PackagePair> pairs;
  for (const auto& [name, conflicts] : by_name) {
    std::map<PairKey, Clash> clashes;
    for (const auto& [conflict, occurrences] : conflicts)
      add_clashes(conflict->resolution, occurrences, clashes);
    for (auto& [key, clash] : clashes) {
      PackagePair& pair = pairs[key];
      (clash.worst ? names_with(*clash.worst, pair) : pair.allowed).emplace_back(name);
      // Only a pair of custom packages tells of missing kernels. The number 0 is CANN's.
      if (!clash.worst || clash.has_both_kernels || key.first == 0) continue;
      pair.without_kernel.emplace_back(name);
      append(pair.socs_without_kernel, std::move(clash.socs));
      sort_unique(pair.socs_without_kernel);
    }
  }
  return pairs;
}

bool has_failing_name(const PackagePair& pair) {
  return !pair.breaking.empty() || !pair.different.empty() || !pair.unknown.empty() ||
         !pair.same.empty();
}

/// What the report calls each package, by its number. That is its name, or its label if another
/// package has the same name.
std::map<std::size_t, std::string> pair_names(const std::vector<Package>& packages) {
  std::multiset<std::string_view> taken = {kBuiltinName};
  for (const Package& package : packages) taken.insert(package.name);
  std::map<std::size_t, std::string> names = {{0, kBuiltinName}};
  for (const Package& each : packages)
    names[each.origin.number] = taken.count(each.name) == 1 ? each.name : label_of(each);
  return names;
}

/// A candidate, with its builds if it is source.
struct ProjectNamesInUse {
  const Package* package;
  /// Sorted. Names that differ only in letter case or underscores count as one, since CANN can mix
  /// up their kernels.
  std::vector<std::string> spellings = {};
};

std::vector<ProjectNamesInUse> projects_among(const std::vector<Package>& packages) {
  std::vector<ProjectNamesInUse> projects;
  for (const Package& package : packages) {
    const auto is_its_source = [&](const Package& each) {
      return each.origin.form == Form::source && are_one_project(each.origin, package.origin);
    };
    // A package under no PATH is not being checked, and a build is counted with its source below.
    if (package.clues.paths.empty() || any(packages, is_its_source)) continue;
    ProjectNamesInUse& project = projects.emplace_back(ProjectNamesInUse{&package});
    for (const Package& part : packages) {
      const bool is_its_build = package.origin.form == Form::source &&
                                is_candidate(part.activation) &&
                                are_one_project(package.origin, part.origin);
      if (&part != &package && !is_its_build) continue;
      for (const DeclarationRef& each : all_declarations(part))
        project.spellings.push_back(loose_spelling(each.name()));
    }
    sort_unique(project.spellings);
  }
  return projects;
}

/// The keys of each two projects that are rivals, with whether they share no name.
std::map<PairKey, bool> project_pairs(const std::vector<Package>& packages) {
  const std::vector<ProjectNamesInUse> projects = projects_among(packages);
  std::map<PairKey, bool> pairs;
  for (auto left = projects.begin(); left != projects.end(); ++left) {
    const auto is_on_left = [&](const std::string& name) {
      return contains_sorted(left->spellings, name);
    };
    for (auto right = left + 1; right != projects.end(); ++right) {
      if (!are_one_project(left->package->origin, right->package->origin))
        pairs[{left->package->origin.number, right->package->origin.number}] =
            !any(right->spellings, is_on_left);
    }
  }
  return pairs;
}

}  // namespace

void add_pairs(Report& report, const WorkspaceState& workspace) {
  const std::map<std::size_t, std::string> names = pair_names(workspace.custom);
  const auto named = [&](PackagePair pair, const PairKey& key) {
    // CANN is first in a key, but is named second in the report.
    const bool is_with_cann = key.first == 0;
    pair.first = names.at(is_with_cann ? key.second : key.first);
    pair.second = names.at(is_with_cann ? 0 : key.second);
    return pair;
  };
  std::map<PairKey, PackagePair> pairs = conflicting_pairs(report);
  for (const auto& [key, pair] : pairs) {
    if (has_failing_name(pair)) report.pairs.push_back(named(pair, key));
  }
  // That two projects pass together is said only if several PATHs were given, and all was read.
  if (workspace.paths.size() < 2 || !finds_conflicts(report.mode) || !is_complete(report)) return;
  for (const auto& [key, shares_no_name] : project_pairs(workspace.custom)) {
    PackagePair& pair = pairs[key];
    pair.shares_no_name = shares_no_name;
    if (!has_failing_name(pair)) report.passing_pairs.push_back(named(std::move(pair), key));
  }
}

}  // namespace optype_collector::internal
