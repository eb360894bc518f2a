#include "cann/discovery.h"

#include <map>

#include "cann/folder_walk.h"
#include "cann/package_search.h"
#include "util/containers.h"
#include "util/input_limits.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

class Discovery {
 public:
  Discovery(const Install& install, Diagnostics& diagnostics)
      : builtin_id_(install.builtin.id), diagnostics_(diagnostics) {}

  void search_vendors(const std::string& home, const std::string& opp_path) {
    const std::string of_home = child_path(home, "opp/vendors");
    const std::string of_opp =
        opp_path.empty() ? of_home : child_path(tidy_path(opp_path), "vendors");
    const FileStatus home_status = file_status(of_home);
    const bool same = of_opp == of_home || (home_status.type == FileType::folder &&
                                            home_status.id == file_status(of_opp).id);
    settings_.vendors_folder = same ? of_home : of_opp;
    search_vendors_folder(of_home, same ? Route::unlisted : Route::inactive_root);
    if (!same) search_vendors_folder(of_opp, Route::unlisted);
    if (!opp_path.empty() && file_status(opp_path).type == FileType::missing) {
      diagnostics_.push_back(
          warning("opp-path-missing",
                  "ASCEND_OPP_PATH does not exist, so CANN loads no vendor from it: " + opp_path,
                  opp_path));
    }
    apply_priority();
  }

  void search_path(std::string_view custom_opp_path) {
    for (const std::string_view text : split(custom_opp_path, ':')) {
      if (text.empty()) continue;
      const std::size_t position = settings_.path_entries.size();
      PathEntry& entry = settings_.path_entries.emplace_back();
      entry.path = tidy_path(text);
      if (std::optional<PackageSearch> search = search_entry(entry.path)) {
        entry.is_package = search->root_is_package;
        for (const std::string& folder : search->folders) {
          const bool is_entry = folder == entry.path;
          reach(folder, {is_entry ? Route::custom_path : Route::below_path_entry, position});
          if (!is_entry) entry.packages_below.push_back(folder);
        }
      }
    }
  }

  std::optional<Installed> finish(Extent extent) {
    if (packages_.size() > kMaxPackages) {
      diagnostics_.push_back(too_many_packages());
      return std::nullopt;
    }
    for (Package& package : packages_) walk_custom_package(package, extent);
    return Installed{std::move(packages_), std::move(settings_)};
  }

 private:
  void search_vendors_folder(const std::string& folder, Route route) {
    if (file_status(folder).type == FileType::missing) return;
    PackageSearch search = search_children(folder);
    append(diagnostics_, std::move(search.gaps));
    for (const std::string& vendor : search.folders) {
      Package* package = reach(vendor, {route, 0});
      if (package != nullptr && route == Route::unlisted) {
        package->installed_as.emplace_back(file_name(vendor));
      }
    }
  }

  void apply_priority() {
    const std::string path = config_path(settings_);
    if (file_status(path).type == FileType::missing) return;
    try {
      settings_.priority = read_vendor_priority(read_file(path));
    } catch (const InputError& failure) {
      settings_.unread_config = failure.to_gap(path);
    }
    // CANN loads what is listed, even a hidden or nested folder that the search passed over.
    const std::vector<std::string>& names = settings_.priority.names;
    for (std::size_t position = 0; position < names.size(); ++position) {
      const std::string folder = tidy_path(child_path(settings_.vendors_folder, names[position]));
      if (!may_be_folder(file_status(folder).type))
        settings_.missing_vendors.push_back(names[position]);
      if (is_custom_package(folder)) reach(folder, {Route::load_priority, position});
    }
  }

  std::optional<PackageSearch> search_entry(const std::string& path) {
    const FileType type = file_status(path).type;
    if (type == FileType::missing) {
      diagnostics_.push_back(
          gap("entry-missing", "ASCEND_CUSTOM_OPP_PATH Path does not exist: " + path, path));
      return std::nullopt;
    }
    if (type == FileType::file || type == FileType::other) {
      diagnostics_.push_back(
          gap("entry-not-folder", "ASCEND_CUSTOM_OPP_PATH entry is a file, not a folder: " + path,
              path, "To check an installer or an archive, pass it with --package."));
      return std::nullopt;
    }
    PackageSearch search = search_around(path, {"vendors"});
    if (search.folders.empty() && search.gaps.empty() && !search.saw_builtin) {
      search.gaps.push_back(
          gap("entry-empty", "ASCEND_CUSTOM_OPP_PATH entry holds no package: " + path, path,
              "Name the vendor folder, which holds op_impl, op_proto or op_api."));
    }
    append(diagnostics_, std::move(search.gaps));
    return search;
  }

  /// Registers one way to a folder. A package keeps its first path and its earliest activation.
  Package* reach(const std::string& folder, Activation activation) {
    const FileId id = file_status(folder).id;
    if (id == builtin_id_) return nullptr;
    const auto [known, is_new] = index_by_id_.emplace(id, packages_.size());
    if (is_new) packages_.push_back(custom_package_at(folder));
    Package& package = packages_[known->second];
    if (is_new || loads_before(activation, package.activation)) package.activation = activation;
    return &package;
  }

  std::optional<FileId> builtin_id_;
  Diagnostics& diagnostics_;
  std::vector<Package> packages_;
  LoadSettings settings_;
  std::map<FileId, std::size_t> index_by_id_;
};

}  // namespace

std::optional<Installed> discover_installed(const Install& install, const Environment& environment,
                                            Extent extent, Diagnostics& diagnostics) {
  Discovery discovery(install, diagnostics);
  if (!install.is_snapshot) discovery.search_vendors(install.path, environment.opp_path);
  discovery.search_path(environment.custom_opp_path);
  return discovery.finish(extent);
}

std::string config_path(const LoadSettings& settings) {
  return child_path(settings.vendors_folder, "config.ini");
}

}  // namespace optype_collector::internal
