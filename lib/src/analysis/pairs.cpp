#include "analysis/policy.h"

#include <array>
#include <set>

#include "analysis/comparison.h"
#include "analysis/inventory.h"
#include "model/spelling.h"
#include "model/verdict.h"
#include "util/containers.h"
#include "util/paths.h"

namespace optype_collector::internal {
namespace {

using NameLists = std::vector<std::string> PackagePair::*;

/// The worst first.
constexpr std::array<NameLists, 4> kGrades = {&PackagePair::breaking, &PackagePair::different,
                                              &PackagePair::unknown, &PackagePair::same};

/// Breaking differences come first.
std::size_t grade_of(const Differences& differences, const std::vector<Aspect>& compared) {
  if (!differences.empty()) return is_breaking(differences[0].aspect) ? 0 : 1;
  return compared.empty() ? 2 : 3;
}

using Grades = std::map<std::pair<std::size_t, std::size_t>, std::size_t>;

/// Lowers the grade of each pair of packages, by their numbers, to what this conflict shows.
void add_grades(const Resolution& resolution, Grades& grades) {
  const auto add_grade = [&](const Provider& left, const Provider& right, std::size_t grade) {
    std::size_t& worst =
        grades.try_emplace(std::minmax(left.origin.number, right.origin.number), grade)
            .first->second;
    worst = std::min(worst, grade);
  };
  // Most conflicts have only one pair, which has been compared already.
  if (const auto two = one_provider_per_package(resolution); two.size() == 2) {
    const auto& details = resolution.interfaces.details;
    return add_grade(*two[0], *two[1],
                     grade_of(details ? *details : Differences(), resolution.interfaces.compared));
  }
  compare_pairs(resolution.providers,
                [&](const Provider& left, const Provider& right, const Comparison& pair) {
                  add_grade(left, right, grade_of(pair.differences, pair.compared));
                });
}

/// By their numbers, where CANN's is 0. A label stands in only for a name that two packages have.
std::map<std::size_t, std::string> pair_names(const std::vector<Package>& packages) {
  std::multiset<std::string_view> taken = {kBuiltinName};
  for (const Package& package : packages) taken.insert(package.name);
  std::map<std::size_t, std::string> names = {{0, kBuiltinName}};
  for (const Package& each : packages)
    names[each.origin.number] = taken.count(each.name) == 1 ? each.name : label_of(each);
  return names;
}

std::vector<PackagePair> pairs_in(const Report& report, const WorkspaceState& workspace) {
  std::map<std::string_view, std::set<const Conflict*>> by_name;
  for (const SocReport& soc : report.socs) {
    for (const Conflict& each : soc.conflicts) {
      if (!each.allowed_reason) by_name[each.optype].insert(&original_of(report, each));
    }
  }
  // The key puts the pairs with CANN first, and those of two custom packages next to the verdict.
  std::map<std::pair<std::size_t, std::size_t>, PackagePair> pairs;
  for (const auto& [name, conflicts] : by_name) {
    Grades worst;
    for (const Conflict* conflict : conflicts) add_grades(conflict->resolution, worst);
    for (const auto& [key, grade] : worst) (pairs[key].*kGrades.at(grade)).emplace_back(name);
  }
  const std::map<std::size_t, std::string> names = pair_names(workspace.custom);
  std::vector<PackagePair> result;
  for (auto& [key, pair] : pairs) {
    pair.first = names.at(key.first == 0 ? key.second : key.first);
    pair.second = names.at(key.first == 0 ? 0 : key.second);
    result.push_back(std::move(pair));
  }
  return result;
}

/// Goes by all that they declare, on any SoC and allowed or not. Names that differ only in letter
/// case or underscores count as one, since CANN can mix up their kernels.
std::vector<std::pair<std::string, std::string>> unrelated_paths(const WorkspaceState& workspace) {
  std::vector<std::vector<std::string>> names(workspace.paths.size());
  for (const Package& package : workspace.custom) {
    for (const Package* build : builds_of(package)) {
      for (const std::size_t path : build->clues.paths) {
        for (const DeclarationRef& each : all_declarations(*build))
          names[path].push_back(loose_spelling(each.name()));
      }
    }
  }
  for (std::vector<std::string>& each : names) sort_unique(each);
  std::vector<std::pair<std::string, std::string>> unrelated;
  for (std::size_t left = 0; left < names.size(); ++left) {
    const auto is_on_left = [&](const std::string& name) {
      return contains_sorted(names[left], name);
    };
    for (std::size_t right = left + 1; right < names.size(); ++right) {
      if (!names[left].empty() && !names[right].empty() && !any(names[right], is_on_left))
        unrelated.emplace_back(tidy_path(workspace.paths[left]), tidy_path(workspace.paths[right]));
    }
  }
  return unrelated;
}

}  // namespace

void add_pairs(Report& report, const WorkspaceState& workspace) {
  report.pairs = pairs_in(report, workspace);
  if (!report.pairs.empty() && workspace.paths.size() > 1 && is_complete(report))
    report.unrelated_paths = unrelated_paths(workspace);
}

}  // namespace optype_collector::internal
