#include "load/input_files.h"

#include "util/containers.h"

namespace optype_collector::internal {
namespace {

void add_files_of(const Package& package, std::vector<std::string>& paths) {
  const auto add_path = [&](const Location& location) {
    // A file inside an archive has no path on disk.
    if (location.containers.empty()) paths.push_back(location.file);
  };
  for (const DeclaringFile& file : package.files) add_path(file.location);
  for (const DeclaringFile& file : package.runtime.kernel_indexes) add_path(file.location);
  for (const Library& library : package.runtime.libraries) add_path(library.location);
  for (const auto& version : package.runtime.versions) add_path(version.first);
}

}  // namespace

std::vector<std::string> input_files(const WorkspaceState& workspace) {
  std::vector<std::string> paths = workspace.other_inputs;
  paths.push_back(workspace.settings.config_path);
  for (const Package* package : custom_and_replaced(workspace)) add_files_of(*package, paths);
  for (const std::optional<Install>* install : {&workspace.install, &workspace.other}) {
    // The catalog is compiled into the program, so it has no files.
    if (!*install || (*install)->form == InstallForm::catalog) continue;
    add_files_of((*install)->builtin, paths);
    append(paths, (*install)->settings_files);
    for (const Platform& platform : (*install)->platforms) paths.push_back(platform.path);
  }
  if (workspace.base) append(paths, input_files(*workspace.base->workspace));
  sort_unique(paths);
  return paths;
}

}  // namespace optype_collector::internal
