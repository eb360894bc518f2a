#include "load/discovery.h"

#include <fmt/format.h>

#include "cann/settle_package.h"
#include "formats/ini.h"
#include "formats/python_operators.h"
#include "model/input_limits.h"
#include "sources/package_walk.h"
#include "sources/read_queue.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// For the routes that give packages no order among themselves.
constexpr std::size_t kNoPosition = 0;

/// Whether the folder is a built-in package. The path decides, so this also recognizes the built-in
/// package of a second install, or of the install from which a snapshot was made.
bool is_builtin_folder(const std::string& folder) { return is_builtin_path(real_path(folder)); }

/// A folder that cannot be listed is no package, and adds a gap.
bool is_package(const Member& folder, Diagnostics& gaps) {
  try {
    return holds_package(list(folder));
  } catch (const InputError& failure) {
    gaps.push_back(failure.to_gap(folder.path));
    return false;
  }
}

/// Like `packages_in`, but it does not leave out a built-in package.
std::vector<std::string> all_packages_in(const std::string& parent, Diagnostics& gaps) {
  std::vector<std::string> folders;
  const Member root = disk_member(parent);
  if (root.type == FileType::missing) return folders;
  try {
    for (const Member& each : list(root).members) {
      if (!each.is_hidden() && may_be_folder(each.type) && is_package(each, gaps))
        folders.push_back(each.path);
    }
  } catch (const InputError& failure) {
    gaps.push_back(failure.to_gap(parent));
  }
  return folders;
}

/// The package of an entry that holds an API library: two folders up if the entry is a package's
/// `op_api/lib`, and otherwise the entry itself.
std::string package_of_library_entry(const std::string& entry) {
  for (const std::string& path : {entry, real_path(entry)}) {
    if (is_api_library_folder(path)) return parent_path(parent_path(path));
  }
  return entry;
}

/// An absolute path, so that advice which names it works from any folder.
std::string path_for_advice(const std::string& path) {
  return starts_with(path, "/") ? path : real_path(path);
}

/// Whether a folder of a Python distribution only looked like a package. It has a subfolder such
/// as `op_impl`, but nothing in it declares a name.
bool is_python_lookalike(const Package& package) {
  const Route route = package.activation.route;
  return (route == Route::python || route == Route::python_copy) && package.gaps.empty() &&
         package.runtime.libraries.empty() && !any(package.files, may_declare);
}

/// The graph engine imports a `.py` entry of the path, or the `.py` files in an entry.
std::vector<DeclaringFile> python_operators_in(const Member& entry, Diagnostics& gaps) {
  std::vector<DeclaringFile> files;
  std::vector<Member> members = {entry};
  try {
    if (may_be_folder(entry.type)) members = list(entry).members;
  } catch (const InputError&) {
    return {};  // `search_entry` lists the folder again, and reports the failure.
  }
  for (const Member& file : members) {
    if (file.is_hidden() || file.type == FileType::folder || !ends_with(file.path, ".py")) continue;
    try {
      if (Declarations found = read_python_operators(read_text(file)); !found.empty())
        files.push_back(known_file(location_of(file), Kind::prototype, {}, std::move(found)));
    } catch (const InputError& failure) {
      gaps.push_back(failure.to_gap(file.path));
    }
  }
  return files;
}

}  // namespace

void Discovery::search_vendors(const std::string& home, const std::string& opp_path) {
  const std::string home_vendors = child_path(home, "opp/vendors");
  const std::string opp_vendors =
      opp_path.empty() ? home_vendors : child_path(tidy_path(opp_path), "vendors");
  const FileStatus home_status = file_status(home_vendors);
  const bool are_one_folder =
      opp_vendors == home_vendors ||
      (home_status.type == FileType::folder && home_status.id == file_status(opp_vendors).id);
  settings_.vendors_folder = are_one_folder ? home_vendors : opp_vendors;
  settings_.config_path = child_path(settings_.vendors_folder, "config.ini");
  // If ASCEND_OPP_PATH leads elsewhere, CANN does not load the install's own vendors. A vendor in
  // the folder that CANN does use is `unlisted` until `apply_priority` finds it in `config.ini`.
  search_vendors_folder(home_vendors, are_one_folder ? Route::unlisted : Route::inactive_root);
  if (!are_one_folder) search_vendors_folder(opp_vendors, Route::unlisted);
  if (!opp_path.empty() && file_status(opp_path).type == FileType::missing) {
    diagnostics_.push_back(
        diagnose(code::kOppPathMissing,
                 "ASCEND_OPP_PATH does not exist, so CANN loads no vendor from it")
            .naming(opp_path));
  }
  apply_priority();
  // No loader looks in a `vendors` beside `opp`, so what cannot be read there is not reported.
  Diagnostics unread;
  settings_.misplaced = packages_in(child_path(home, "vendors"), unread);
}

void Discovery::search_entries(std::string_view custom_opp_path) {
  for (const std::string_view text : split(custom_opp_path, ':')) {
    if (text.empty()) continue;
    PathEntry& entry = settings_.path_entries.emplace_back();
    entry.path = tidy_path(text);
    entry.absolute_path = path_for_advice(entry.path);
    search_entry(entry, settings_.path_entries.size() - 1);
  }
}

void Discovery::search_python(const std::vector<PythonPackage>& packages) {
  for (const PythonPackage& found : packages) {
    if (file_status(found.path).type == FileType::missing) continue;
    // `unlisted` never displaces a known route. The real route is chosen below.
    Package* package = add_route(found.path, {Route::unlisted, kNoPosition});
    if (package == nullptr) continue;
    if (!package->origin.distribution) package->origin.distribution = found.distribution;
    if (package->clues.python.site_folder.empty()) {
      package->clues.python.site_folder = found.site_folder;
      package->clues.python.import_name = found.import_name;
    }
    const Route route = package->activation.route;
    // A place on ASCEND_CUSTOM_OPP_PATH is kept. So is an earlier find in Python, which a later
    // copy must not replace.
    if (route != Route::custom_path && route != Route::library_entry && route != Route::python)
      package->activation = {found.is_later_copy ? Route::python_copy : Route::python, kNoPosition};
  }
}

bool Discovery::knows(const std::string& folder) const {
  return index_by_id_.count(file_status(folder).id) != 0;
}

bool Discovery::finish(Extent extent, WorkspaceState& workspace) {
  if (packages_.size() > kMaxPackages) {
    diagnostics_.push_back(too_many_packages());
    return false;
  }
  remove_loaded(settings_.misplaced);
  for (PathEntry& entry : settings_.path_entries) remove_loaded(entry.unloaded_below);
  ReadQueue reads;
  for (Package& package : packages_) {
    const Member root = disk_member(package.path);
    // A package that is a file is a Python plugin, which has been read already.
    if (root.type != FileType::file)
      walk_package(root, Area::custom_package, {extent, &reads}, package);
  }
  reads.run();
  for (Package& package : packages_) settle_package(package);
  remove_where(packages_, is_python_lookalike);
  workspace.custom = std::move(packages_);
  workspace.settings = std::move(settings_);
  return true;
}

void Discovery::search_vendors_folder(const std::string& folder, Route route) {
  for (const std::string& vendor : packages_in(folder, diagnostics_)) {
    Package* package = add_route(vendor, {route, kNoPosition});
    // Only the `vendors` folder that CANN uses is searched with `unlisted`.
    if (package != nullptr && route == Route::unlisted)
      package->installed_as.emplace_back(file_name(vendor));
  }
}

/// Reads `load_priority` from `config.ini`, and gives each package that it lists its position.
void Discovery::apply_priority() {
  if (file_status(settings_.config_path).type == FileType::missing) return;
  try {
    settings_.priority = read_vendor_priority(read_file(settings_.config_path));
  } catch (const InputError& failure) {
    settings_.config_failure = failure;
  }
  // CANN loads what is listed, even a hidden or nested folder that the search passed over.
  const std::vector<std::string>& names = settings_.priority.names;
  for (std::size_t position = 0; position < names.size(); ++position) {
    const Member folder =
        disk_member(tidy_path(child_path(settings_.vendors_folder, names[position])));
    if (!may_be_folder(folder.type)) {
      settings_.missing_vendors.push_back(names[position]);
    } else if (is_package(folder, diagnostics_)) {
      add_route(folder.path, {Route::load_priority, position});
    }
  }
}

/// One entry of ASCEND_CUSTOM_OPP_PATH can be a Python file, a package, the folder of an API
/// library, or a folder above packages.
void Discovery::search_entry(PathEntry& entry, std::size_t position) {
  const std::string& path = entry.path;
  const Member root = disk_member(path);
  if (root.type == FileType::missing) {
    return diagnostics_.push_back(
        diagnose(code::kEntryMissing, "ASCEND_CUSTOM_OPP_PATH Path does not exist").naming(path));
  }
  entry.is_package = add_python_plugin(root, position);
  if (!may_be_folder(root.type)) {
    if (entry.is_package) return;
    return diagnostics_.push_back(
        diagnose(code::kEntryNotFolder, "ASCEND_CUSTOM_OPP_PATH entry is a file, not a folder")
            .naming(path));
  }
  Diagnostics gaps;
  entry.is_package = is_package(root, gaps) || entry.is_package;
  if (!gaps.empty()) return append(diagnostics_, std::move(gaps));
  if (entry.is_package) add_route(path, {Route::custom_path, position});
  if (file_status(child_path(path, kApiLibraryName)).type != FileType::missing) {
    entry.is_package = true;
    add_route(package_of_library_entry(path), {Route::library_entry, position});
  }
  search_below_entry(entry, position);
}

/// Returns whether the entry gave Python operators, which then count as a package.
bool Discovery::add_python_plugin(const Member& entry, std::size_t position) {
  std::vector<DeclaringFile> files = python_operators_in(entry, diagnostics_);
  if (files.empty()) return false;
  Package* plugin = add_route(entry.path, {Route::custom_path, position});
  if (plugin == nullptr) return false;
  // The path may name the same entry twice.
  if (plugin->files.empty()) plugin->files = std::move(files);
  return true;
}

/// Finds the packages in an entry and in its `vendors` folder. CANN does not load those, but
/// the user most likely meant them to be loaded.
void Discovery::search_below_entry(PathEntry& entry, std::size_t position) {
  const std::string& path = entry.path;
  Diagnostics gaps;
  // A built-in package is included, so that an entry which holds only that is not called empty.
  std::vector<std::string> below = all_packages_in(path, gaps);
  // A package may have unreadable subfolders that declare nothing, such as `scripts`. Those that
  // matter are reported when the package is read.
  if (entry.is_package) gaps.clear();
  if (may_be_folder(file_status(child_path(path, "vendors")).type)) {
    append(below, all_packages_in(child_path(path, "vendors"), gaps));
  }
  if (!entry.is_package && below.empty() && gaps.empty()) {
    gaps.push_back(
        diagnose(code::kEntryEmpty, "ASCEND_CUSTOM_OPP_PATH entry holds no package").naming(path));
  }
  append(diagnostics_, std::move(gaps));
  for (const std::string& folder : below) {
    const Package* package = add_route(folder, {Route::below_path_entry, position});
    if (package != nullptr && !entry.is_package) {
      entry.unloaded_below.push_back(path_for_advice(folder));
    }
  }
}

/// Notes one way in which a folder is found, and returns its package; null for a built-in one.
/// A package found in several ways keeps its first path, and the activation that loads first.
/// The pointer is valid until the next call.
Package* Discovery::add_route(const std::string& folder, Activation activation) {
  if (is_builtin_folder(folder)) return nullptr;
  const FileId id = file_status(folder).id;
  const auto [known, is_new] = index_by_id_.emplace(id, packages_.size());
  if (is_new) identify_package({folder, FileType::folder}, id, packages_.emplace_back());
  Package& package = packages_[known->second];
  if (is_new || loads_before(activation, package.activation)) package.activation = activation;
  // torch_npu ignores an entry that is only a library's folder, so the best other route is kept
  // too.
  if (activation.route != Route::library_entry &&
      loads_before(activation, package.folder_activation))
    package.folder_activation = activation;
  return &package;
}

/// Removes the folders whose packages CANN does load by some route.
void Discovery::remove_loaded(std::vector<std::string>& folders) const {
  remove_where(folders, [&](const std::string& folder) {
    const auto known = index_by_id_.find(file_status(folder).id);
    return known != index_by_id_.end() && is_loaded(packages_[known->second].activation);
  });
}

std::vector<std::string> packages_in(const std::string& parent, Diagnostics& gaps) {
  std::vector<std::string> folders = all_packages_in(parent, gaps);
  remove_where(folders, is_builtin_folder);
  return folders;
}

Diagnostic too_many_packages() {
  return diagnose(
             code::kTooManyPackages,
             fmt::format("The number of custom packages is over the limit of {}.", kMaxPackages))
      .with_fix("Name the packages in use, not a folder of many.");
}

}  // namespace optype_collector::internal
