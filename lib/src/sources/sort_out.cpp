#include "sources/sort_out.h"

#include <fmt/format.h>

#include <map>

#include "cann/settle_package.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool may_give_names(const Package& package) {
  return !package.soc_folders.empty() || any(package.files, may_declare) ||
         any(package.gaps, [](const Gap& gap) { return is_about_declaring_file(gap); });
}

/// The gap for a package that gives no name, if it holds anything that suggests operators.
std::optional<Diagnostic> gap_of_nameless(const Package& package) {
  for (const Gap& gap : package.gaps) {
    if (has_code(gap.diagnostic, code::kPackageWithoutNames)) return gap.diagnostic;
  }
  if (package.facts.libraries.empty()) return std::nullopt;
  const std::string cause =
      package.gaps.empty() ? "" : ". " + package.gaps.front().diagnostic.message;
  return diagnostic(code::kPackageWithoutNames,
                    "A package has libraries, but gives no name to check: " + package.path + cause,
                    package.path,
                    "Check the whole package, with its lists and headers, or --exclude it.");
}

/// A build folder keeps a copy of the library that it packaged, and so may a wheel.
void drop_library_copies(std::vector<MetPackage>& packages) {
  const auto distribution_of = [](const MetPackage& each) {
    const std::optional<Distribution>& distribution = each.found.package.origin.distribution;
    return distribution ? distribution->name : "";
  };
  std::vector<std::string> all_apis;
  std::map<std::string, std::vector<std::string>> apis_by_distribution;
  for (const MetPackage& each : packages) {
    if (each.is_loose_library) continue;
    append(all_apis, apis_of(each.found.package));
    if (!distribution_of(each).empty())
      append(apis_by_distribution[distribution_of(each)], apis_of(each.found.package));
  }
  sort_unique(all_apis);
  for (auto& [name, apis] : apis_by_distribution) sort_unique(apis);
  remove_where(packages, [&](const MetPackage& each) {
    const std::vector<std::string>& packaged =
        each.is_in_build_folder ? all_apis : apis_by_distribution[distribution_of(each)];
    return each.is_loose_library && may_give_names(each.found.package) &&
           has_all_apis(packaged, each.found.package);
  });
}

Diagnostic skipped_folders_note(const Package& source, std::vector<std::string> names) {
  sort_unique(names);
  return diagnostic(
      code::kFoldersSkipped,
      fmt::format("In {}, folders with these names were skipped: {}", source.name, join(names)),
      source.path, "To check one of them, name it as a PATH.");
}

}  // namespace

void sort_out(Met met, const std::set<TreeNumber>& checkouts, SearchResult& result) {
  const auto is_checkout = [&](TreeNumber tree) { return checkouts.count(tree) != 0; };
  const auto is_skipped = [&](const auto& each) {
    return any(each.standing.skipped_in, is_checkout);
  };

  remove_where(met.gaps, is_skipped);
  for (const MetGap& gap : met.gaps) {
    const bool is_note = gap.is_note_in_checkout && any(gap.standing.trees, is_checkout);
    result.diagnostics.push_back(is_note ? as_note(gap.diagnostic) : gap.diagnostic);
  }

  remove_where(met.packages, is_skipped);
  for (MetPackage& each : met.packages) settle_package(each.found.package);
  drop_library_copies(met.packages);
  const std::vector<std::string> source_names =
      result.source ? optypes_of(*result.source) : std::vector<std::string>();
  for (MetPackage& each : met.packages) {
    if (!may_give_names(each.found.package)) {
      add(result.diagnostics, gap_of_nameless(each.found.package));
      continue;
    }
    // Beside a source archive, as in `dist`, lie both its own builds and those of other teams.
    each.found.is_built_from_source =
        any(each.standing.trees, is_checkout) || is_mostly_among(each.found.package, source_names);
    result.built.push_back(std::move(each.found));
  }
  std::stable_sort(
      result.built.begin(), result.built.end(),
      [](const Found& left, const Found& right) { return left.package.path < right.package.path; });

  std::vector<std::string> names;
  for (const MetSkippedFolder& folder : met.skipped_folders) {
    if (is_checkout(folder.standing.trees.back())) names.push_back(folder.name);
  }
  if (result.source && !names.empty())
    result.diagnostics.push_back(skipped_folders_note(*result.source, std::move(names)));
}

}  // namespace optype_collector::internal
