#include "analysis/not_built.h"

#include <fmt/format.h>

#include "cann/soc_names.h"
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
  Diagnostic warning = diagnostic(
      code::kNotBuilt,
      fmt::format("The build of {} lacks operators that the source has for its SoCs: {}",
                  source.name, join_some(names, 20)),
      source.path,
      "Build again. If they are still missing, add their present names to the build's list.");
  for (const DeclaringFile& file : source.files) {
    for (const FileDeclaration& each : file.content->declarations) {
      if (each.name != names.front()) continue;
      warning.path = path_of(file.location);
      warning.line = each.line;
      return warning;
    }
  }
  return warning;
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

}  // namespace optype_collector::internal
