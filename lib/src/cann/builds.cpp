#include "cann/builds.h"

#include <fmt/format.h>

#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// No folder has this name, so it selects only what is declared without a SoC.
constexpr const char* kEverySoc = "every SoC";

std::vector<std::string> optypes_for(const Package& package, const std::string& soc) {
  std::vector<std::string> names;
  for (const Entry& entry : package.entries) {
    const bool has_optypes = entry.kind != Kind::aclnn || entry.implies_prototypes;
    if (!declares_names(entry.role) || !has_optypes || !counts_for(entry, {soc})) continue;
    for (const Declaration& each : entry.content.declarations) names.push_back(each.name);
  }
  sort_unique(names);
  return names;
}

/// A build without SoC folders is for every SoC.
std::vector<std::string> shared_socs(const Package& first, const Package& second) {
  std::vector<std::string> socs = soc_folders(first);
  std::vector<std::string> others = soc_folders(second);
  if (socs.empty() && others.empty()) return {kEverySoc};
  if (socs.empty()) return others;
  remove_where(socs,
               [&](const std::string& soc) { return !others.empty() && !contains(others, soc); });
  return socs;
}

std::optional<Diagnostic> compare_builds(const Package& first, const Package& second) {
  for (const std::string& soc : shared_socs(first, second)) {
    const std::vector<std::string> left = optypes_for(first, soc);
    const std::vector<std::string> right = optypes_for(second, soc);
    std::vector<std::string> unshared = difference(left, right);
    append(unshared, difference(right, left));
    if (unshared.empty()) continue;
    return warning("installers-differ",
                   fmt::format("Installers of vendor {} differ in OpTypes for {} ({}): {} and {}",
                               first.name, soc, join(unshared), first.path, second.path),
                   second.path,
                   "Remove the stale installer, or give the two different vendor names.");
  }
  return std::nullopt;
}

}  // namespace

Diagnostics merge_builds(Package& first, std::vector<Package> later) {
  Diagnostics warnings;
  for (auto build = later.begin(); build != later.end(); ++build) {
    std::optional<Diagnostic> differ = compare_builds(first, *build);
    for (auto earlier = later.begin(); !differ && earlier != build; ++earlier)
      differ = compare_builds(*earlier, *build);
    if (differ) warnings.push_back(*differ);
  }
  for (Package& build : later) append(first.entries, std::move(build.entries));
  return warnings;
}

std::vector<std::string> optypes_only_in(const Package& build,
                                         const std::vector<const Package*>& packages) {
  std::vector<std::string> socs = soc_folders(build);
  socs.emplace_back(kEverySoc);
  std::vector<std::string> result;
  for (const std::string& soc : socs) {
    std::vector<std::string> names = optypes_for(build, soc);
    for (const Package* package : packages) names = difference(names, optypes_for(*package, soc));
    append(result, std::move(names));
  }
  sort_unique(result);
  return result;
}

}  // namespace optype_collector::internal
