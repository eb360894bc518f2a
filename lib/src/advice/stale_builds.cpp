#include "advice/stale_builds.h"

#include <fmt/format.h>

#include <set>

#include "cann/soc_names.h"
#include "conflicts/conflicts.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A project may spread its operators over several packages, so they count together.
std::vector<std::string> names_not_built(const Package& source,
                                         const std::vector<const Package*>& builds) {
  Socs socs;
  for (const Package* build : builds) append(socs, build->socs);
  sort_unique(socs);
  std::vector<std::string> missing;
  for (const std::string& soc : socs) {
    const Socs folders = folders_read_for(soc);
    std::vector<std::string> names = listed_optypes_of(source, &folders);
    for (const Package* build : builds) {
      // A package without lists has only its APIs to show what it holds.
      names = difference(names, any(build->files, is_operator_list)
                                    ? listed_optypes_of(*build, &folders)
                                    : optypes_of(*build));
    }
    append(missing, std::move(names));
  }
  sort_unique(missing);
  return missing;
}

Diagnostic not_built(const Package& source, const std::vector<std::string>& names) {
  Diagnostic warning =
      diagnose(code::kNotBuilt,
               fmt::format("The build of {} lacks operators that the source has for its SoCs: {}",
                           source.name, join_some(names, kMostOperatorsNamed)))
          .in(source.path);
  // A warning has one place, so it points at the first of the names. The caller passes at least
  // one.
  for (const DeclarationRef& each : all_declarations(source)) {
    if (each.name() != names.front()) continue;
    warning.path = path_of(each.file->location);
    warning.line = each.declaration->line;
    break;
  }
  return warning;
}

void compare_with_installed(const Package& source, const Package& installed, const Socs& folders,
                            Diagnostics& warnings) {
  std::set<std::string_view> told;
  for (const std::string& soc : socs_read_in(folders)) {
    const View view{folders_read_for(soc), Scope::full};
    if (!counts_for(installed.socs, view.folders)) continue;
    const std::vector<Inventory> both = {take_inventory(source, view),
                                         take_inventory(installed, view)};
    for (const std::string_view name : shared_names(both)) {
      std::vector<Provider> providers = providers_of(both, name);
      // Only rivals are compared, and a source is no rival of its own build. So each origin keeps
      // only its form, and loses what ties it to the project.
      for (Provider& each : providers) each.origin = {each.origin.form};
      const std::vector<std::string> differences = compare_interfaces(providers).differences;
      if (differences.empty() || !told.insert(name).second) continue;
      const std::string message =
          fmt::format("The installed {} has another signature for {} than this source ({}).",
                      label_of(installed), name, differences.front());
      // The providers are in the order of `both`, so the first is the source's.
      warnings.push_back(diagnose(code::kInstalledBuildDiffers, message)
                             .in(providers.front().file)
                             .about(name)
                             .on_line(providers.front().line));
    }
  }
}

}  // namespace

Diagnostics find_operators_not_built(const std::vector<Package>& packages) {
  Diagnostics warnings;
  for (const Package& source : packages) {
    if (source.origin.form != Form::source) continue;
    std::vector<const Package*> builds;
    for (const Package& each : packages) {
      if (is_candidate(each.activation) && are_one_project(source.origin, each.origin))
        builds.push_back(&each);
    }
    if (const std::vector<std::string> names = names_not_built(source, builds); !names.empty())
      warnings.push_back(not_built(source, names));
  }
  return warnings;
}

Diagnostics find_outdated_installs(const WorkspaceState& workspace, const Socs& folders) {
  Diagnostics warnings;
  for (const Package& source : workspace.custom) {
    if (source.origin.form != Form::source) continue;
    const auto is_its_build = [&](std::size_t index) {
      return are_one_project(source.origin, workspace.custom[index].origin);
    };
    for (const Package& each : workspace.custom) {
      if (!is_candidate(each.activation) && are_one_project(source.origin, each.origin))
        compare_with_installed(source, each, folders, warnings);
    }
    // An installed package is no longer in `custom` if a candidate takes its vendor name. It counts
    // as this source's build if that candidate is of the source's project.
    for (const Replaced& each : workspace.replaced) {
      if (any(each.by, is_its_build))
        compare_with_installed(source, each.package, folders, warnings);
    }
  }
  return warnings;
}

}  // namespace optype_collector::internal
