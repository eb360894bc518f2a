#include "load/install.h"

#include "cann/catalog.h"
#include "formats/ini.h"
#include "load/stored_install.h"
#include "sources/package_files.h"
#include "sources/package_walk.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// Reads a settings file of the install, and notes it as an input. It is empty if it cannot be
/// read, which is reported only where a value from it is needed.
std::string settings_text_in(Install& install, std::string_view name) {
  const std::string path = child_path(install.path, name);
  const std::optional<std::string> text = try_read_file(path);
  if (text) install.settings_files.push_back(path);
  return text.value_or("");
}

/// A folder that cannot be listed is added to the platforms as a failure, since it may hide one.
std::vector<Member> members_ending_with(const std::string& folder, std::string_view suffix,
                                        Install& install) {
  std::vector<Member> members;
  try {
    if (is_there(folder)) members = list_folder(folder).members;
  } catch (const InputError& failure) {
    install.platforms.push_back({folder, Lazy<PlatformContent>({{}, failure})});
  }
  remove_where(members, [&](const Member& each) {
    return each.is_hidden() || !ends_with(each.path, suffix);
  });
  return members;
}

Platform platform_in(const Member& file) {
  return {file.path, Lazy<PlatformContent>::from([file](std::string& buffer) -> PlatformContent {
            try {
              return {read_platform_config(read_all(*open(file), buffer))};
            } catch (const InputError& failure) {
              return {{}, failure};
            }
          })};
}

/// Lists `platform_config`, and returns the CPUs that the `<arch>-linux` folders are named after.
std::vector<std::string> list_platforms(Install& install) {
  std::vector<std::string> cpus;
  for (const Member& folder : members_ending_with(install.path, "-linux", install)) {
    const std::string_view arch = folder.name().substr(0, folder.name().rfind('-'));
    cpus.emplace_back(arch == "arm64" ? "aarch64" : arch);
    for (const Member& file :
         members_ending_with(child_path(folder.path, "data/platform_config"), ".ini", install)) {
      install.platforms.push_back(platform_in(file));
    }
  }
  sort_unique(cpus);
  return cpus;
}

/// CANN's own `libopapi.so`, if the install has one.
std::optional<Library> api_library_of(const Install& install) {
  for (const std::string& folder : {std::string("lib64"), install.cpu + "-linux/lib64"}) {
    const Member file = disk_member(child_path(install.path, folder + "/libopapi.so"));
    if (file.type != FileType::file) continue;
    return Library{
        location_of(file),     LibraryRole::api,     Lazy<LibraryContent>(read_library(file)),
        /*is_dangling=*/false, /*foreign_owner=*/{}, export_reader(file)};
  }
  return std::nullopt;
}

/// The graph engine takes the built-in package from ASCEND_OPP_PATH, and the aclnn loader prefers
/// `opp_latest`, so all three places make one package.
Package builtin_package_of(const std::string& home, const std::string& opp_path, Extent extent) {
  Package package = empty_builtin_package(child_path(home, "opp/built-in"));
  std::vector<std::string> roots = {package.path};
  if (!opp_path.empty()) roots.push_back(child_path(tidy_path(opp_path), "built-in"));
  roots.push_back(child_path(home, "opp_latest/built-in"));
  std::vector<FileId> walked;
  for (const std::string& root : roots) {
    const FileStatus status = file_status(root);
    if (status.type == FileType::missing ||
        (status.type == FileType::folder && contains(walked, status.id)))
      continue;
    WalkOptions options{extent};
    // Each root gets its own key, so that its lists count as a separate part of the package.
    options.root_key = std::to_string(walked.size());
    walked.push_back(status.id);
    walk_package({root, status.type}, Area::builtin_package, options, package);
  }
  // Some built-in files lie outside `opp`, such as the API headers in `<arch>-linux/include`.
  if (!walked.empty()) walk_package({home, FileType::folder}, Area::cann_home, {extent}, package);
  return package;
}

/// Throws InputError.
std::optional<Install> open_folder(const std::string& home, const std::string& opp_path,
                                   Extent extent, Diagnostics& diagnostics) {
  const FileStatus opp = file_status(child_path(home, "opp"));
  if (opp.type == FileType::broken) throw why_unreadable(opp);
  if (opp.type != FileType::folder) {
    throw InputError(code::kBadFormat, "it holds no opp folder",
                     "Name the folder that holds opp, such as /usr/local/Ascend/cann.");
  }
  Install install{
      home, InstallForm::folder, {}, {}, {}, builtin_package_of(home, opp_path, extent)};
  const std::string old_builtin = child_path(home, "opp/op_impl/built-in");
  if (install.builtin.socs.empty() && is_folder(old_builtin)) {
    diagnostics.push_back(
        diagnose(code::kOldLayout, "This CANN has the old layout, which cannot be read")
            .naming(old_builtin));
    return std::nullopt;
  }
  const std::vector<std::string> cpus = list_platforms(install);
  if (extent == Extent::ai_core) return install;
  install.version = read_version_info(settings_text_in(install, "opp/version.info"));
  install.cpu = read_setting(settings_text_in(install, "opp/scene.info"), "arch");
  // If `scene.info` names no CPU, the `<arch>-linux` folders tell it, provided that they agree.
  if (install.cpu.empty() && cpus.size() == 1) install.cpu = cpus.front();
  if (extent == Extent::everything) install.api_library = api_library_of(install);
  return install;
}

}  // namespace

std::optional<Install> open_install(const std::string& path, Extent extent,
                                    Diagnostics& diagnostics) {
  const FileStatus status = file_status(path);
  if (status.type == FileType::missing && starts_with(path, "@"))
    return open_release(path, diagnostics);
  const bool is_snapshot = status.type == FileType::file;
  try {
    if (is_snapshot) {
      InputFile file(path, status.type);
      return install_of(read_snapshot(file, excerpts_on_disk(path, file)), path,
                        InstallForm::snapshot);
    }
    if (status.type != FileType::folder) throw why_unreadable(status);
    return open_folder(path, /*opp_path=*/{}, extent, diagnostics);
  } catch (const InputError& failure) {
    diagnostics.push_back(
        is_snapshot ? diagnose(code::kBadSnapshot, "Bad snapshot").naming(path).because(failure)
                    : diagnose(code::kBadInstall, "Not a CANN install or snapshot")
                          .naming(path)
                          .because(failure));
    // The user may have typed `9.1` for `@9.1`.
    if (status.type == FileType::missing && major_minor(path))
      diagnostics.back().fix = "A release of the catalog starts with @, as in @" + path + ".";
    return std::nullopt;
  }
}

std::optional<Install> open_home(const Environment& environment, Extent extent,
                                 Diagnostics& diagnostics) {
  const std::string home = tidy_path(environment.home_path);
  std::optional<Diagnostic> cause;
  try {
    if (!home.empty()) return open_folder(home, environment.opp_path, extent, diagnostics);
  } catch (const InputError& failure) {
    cause = diagnose(code::kBadInstall, "ASCEND_HOME_PATH is not a CANN install")
                .naming(home)
                .because(failure);
  }
  // The second message says what to do, so neither keeps the default fix of their code.
  diagnostics.push_back(documented_error(
      diagnose(code::kNoEnvironment, "CANN environment variables are not configured.")
          .with_fix("")));
  diagnostics.push_back(
      diagnose(code::kNoEnvironment, "Please execute: source <CANN_install_path>/cann/set_env.sh")
          .with_fix(home.empty() ? "With no CANN on this machine, use --check, or name a release, "
                                   "as in --cann @9.1."
                                 : ""));
  add(diagnostics, cause);
  return std::nullopt;
}

}  // namespace optype_collector::internal
