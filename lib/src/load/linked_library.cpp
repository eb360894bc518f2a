#include "load/linked_library.h"

#include <fcntl.h>
#include <unistd.h>

#include <algorithm>

#include "cann/layout.h"
#include "files/files.h"
#include "sources/member.h"
#include "sources/package_files.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The loader passes over a file that it may not read, or that is for another CPU. It stops at a
/// damaged one.
bool ends_the_search(const std::string& path, const std::string& cpu) {
  if (!is_file(path) || ::faccessat(AT_FDCWD, path.c_str(), R_OK, AT_EACCESS) != 0) return false;
  const std::string built_for = read_library(disk_member(path)).cpu;
  // A CPU is empty if it is unknown. Only a known mismatch is passed over.
  return cpu.empty() || built_for.empty() || built_for == cpu;
}

/// The paths of the custom packages whose API library is this file.
std::vector<std::string> packages_with_library(const FileId& id, const WorkspaceState& workspace) {
  const auto is_it = [&](const Library* library) {
    return library->location.containers.empty() && file_status(library->location.file).id == id;
  };
  std::vector<std::string> paths;
  for (const Package& package : workspace.custom) {
    if (any(libraries_of(package, LibraryRole::api), is_it)) paths.push_back(package.path);
  }
  return paths;
}

}  // namespace

std::optional<LinkedLibrary> find_linked_library(std::string_view library_path,
                                                 const WorkspaceState& workspace) {
  if (library_path.empty()) return std::nullopt;
  // The loader takes a semicolon for a colon, and an empty entry for the current folder.
  std::string entries(library_path);
  std::replace(entries.begin(), entries.end(), ';', ':');
  for (const std::string_view entry : split(entries, ':')) {
    const std::string path = tidy_path(child_path(entry.empty() ? "." : entry, kApiLibraryName));
    if (ends_the_search(path, workspace.install->cpu))
      return LinkedLibrary{path, packages_with_library(file_status(path).id, workspace)};
  }
  return std::nullopt;
}

}  // namespace optype_collector::internal
