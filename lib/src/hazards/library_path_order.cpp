#include "hazards/library_path_order.h"

#include <fmt/format.h>

#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The package's API library, if that loads but another file of its name comes first on
/// LD_LIBRARY_PATH; otherwise null. A candidate's is never hidden, since its `set_env.bash` will
/// put it first.
const Library* hidden_library_of(const Package& package, const WorkspaceState& workspace) {
  const std::optional<LinkedLibrary>& first = workspace.linked_library;
  if (!first || contains(first->packages, package.path) || package.type == PackageType::builtin ||
      is_candidate(package.activation) || !is_loaded(activation_of(package, Kind::aclnn)))
    return nullptr;
  // A package may carry one library for each CPU. If the install's CPU is unknown, any will do.
  const std::string& cpu = workspace.install->cpu;
  for (const Library* library : libraries_of(package, LibraryRole::api)) {
    if (cpu.empty() || library->content->cpu == cpu) return library;
  }
  return nullptr;
}

std::vector<std::string> apis_won_by(const Package& package, const WorkspaceState& workspace) {
  std::vector<std::string> apis = apis_of(package);
  for (const Package& other : workspace.custom) {
    if (loads_before(activation_of(other, Kind::aclnn), package.activation))
      apis = difference(apis, apis_of(other));
  }
  return apis;
}

/// `hidden` comes from `hidden_library_of`, so `workspace.linked_library` is set.
Diagnostic library_path_order(const Package& package, const Library& hidden,
                              const std::vector<std::string>& apis,
                              const WorkspaceState& workspace) {
  const LinkedLibrary& first = *workspace.linked_library;
  const Package* owner = first_where(
      workspace.custom, [&](const Package& each) { return contains(first.packages, each.path); });
  const std::string label = label_of(package);
  const std::vector<std::string> symbols =
      mapped(apis, [](const std::string& api) { return "aclnn" + api; });
  const std::string folder = absolute_path(parent_path(hidden.location.file));
  return diagnose(code::kLibraryPathOrder,
                  fmt::format("A program that links libcust_opapi.so does not get {} from {}, "
                              "since {} comes first on LD_LIBRARY_PATH.",
                              join_some(symbols, kMostSymbolsNamed), label,
                              owner == nullptr ? "another library of that name"
                                               : "the library of " + label_of(*owner)))
      .in(first.path)
      .with_fix(Fix{fmt::format("A program gets only one of them. For one that needs {}:", label),
                    fmt::format("export LD_LIBRARY_PATH={}:$LD_LIBRARY_PATH", shell_word(folder))});
}

}  // namespace

Diagnostics find_hidden_libraries(const WorkspaceState& workspace) {
  Diagnostics warnings;
  for (const Package& package : workspace.custom) {
    const Library* hidden = hidden_library_of(package, workspace);
    if (hidden == nullptr) continue;
    const std::vector<std::string> apis = apis_won_by(package, workspace);
    if (!apis.empty()) warnings.push_back(library_path_order(package, *hidden, apis, workspace));
  }
  return warnings;
}

std::optional<Diagnostic> find_hidden_api(const std::string& api, const Package& winner,
                                          const WorkspaceState& workspace) {
  const Library* hidden = hidden_library_of(winner, workspace);
  if (hidden == nullptr) return std::nullopt;
  return library_path_order(winner, *hidden, {api}, workspace);
}

}  // namespace optype_collector::internal
