#include "cann/install.h"

#include "cann/folder_walk.h"
#include "formats/snapshot_file.h"
#include "util/parallel.h"

namespace optype_collector::internal {
namespace {

std::string installed_version(const std::string& home) {
  try {
    return read_version_info(read_file(child_path(home, "opp/version.info")));
  } catch (const InputError&) {
    return {};  // Only the doctor needs it, and it says when the version is unknown.
  }
}

/// Throws InputError.
Install open_folder(const std::string& home, Extent extent) {
  const FileStatus opp = file_status(child_path(home, "opp"));
  if (opp.type == FileType::broken) throw why_unreadable(opp);
  if (opp.type != FileType::folder) {
    throw InputError("bad-format", "it holds no opp folder",
                     "Name the folder that holds opp, such as /usr/local/Ascend/cann.");
  }
  auto catalog = in_background([&home] { return read_platform_configs(home); });
  Install install{home, false, installed_version(home), {}, builtin_package_of(home, extent)};
  install.socs = catalog.get();
  install.socs.builtin_folders = soc_folders(install.builtin);
  return install;
}

/// Throws InputError.
Install open_snapshot(const std::string& path) {
  Snapshot snapshot = read_snapshot(read_file(path));
  Package builtin = empty_builtin_package(path);
  for (const std::string& soc : snapshot.socs) {
    builtin.entries.push_back(make_entry({Role::soc_folder, Kind::ai_core, {soc}, false}, path));
  }
  for (SnapshotGroup& group : snapshot.groups) {
    builtin.entries.push_back(
        declaring_entry(group.kind, std::move(group.socs), path, std::move(group.declarations)));
  }
  return {path, true, std::move(snapshot.cann_version),
          SocCatalog{std::move(snapshot.socs), std::move(snapshot.soc_names), {}},
          std::move(builtin)};
}

}  // namespace

std::optional<Install> open_install(const std::string& path, Extent extent,
                                    Diagnostics& diagnostics) {
  const FileStatus status = file_status(path);
  const bool is_snapshot = status.type == FileType::file;
  try {
    if (is_snapshot) return open_snapshot(path);
    if (status.type != FileType::folder) throw why_unreadable(status);
    return open_folder(path, extent);
  } catch (const InputError& failure) {
    diagnostics.push_back(
        is_snapshot ? failure.to_error("bad-snapshot", "Bad snapshot", path)
                    : failure.to_error("bad-install", "Not a CANN install or snapshot", path));
    return std::nullopt;
  }
}

std::optional<Install> open_home(const std::string& home, Extent extent, Diagnostics& diagnostics) {
  std::optional<Diagnostic> cause;
  try {
    if (!home.empty()) return open_folder(home, extent);
  } catch (const InputError& failure) {
    cause = failure.to_error("bad-install", "ASCEND_HOME_PATH is not a CANN install", home);
  }
  for (const char* line : {"Error: CANN environment variables are not configured.",
                           "Please execute: source <CANN_install_path>/cann/set_env.sh"}) {
    diagnostics.push_back(error("no-environment", line));
  }
  if (cause) diagnostics.push_back(*cause);
  return std::nullopt;
}

}  // namespace optype_collector::internal
