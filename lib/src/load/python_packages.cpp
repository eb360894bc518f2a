#include "load/python_packages.h"

#include <map>

#include "cann/source_layout.h"
#include "formats/python_metadata.h"
#include "load/distribution.h"
#include "model/spelling.h"
#include "sources/member.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

bool is_regular_package(const std::string& folder) {
  return is_file(child_path(folder, "__init__.py"));
}

/// The name of the outermost folder around the package that has an `__init__.py`. Python merges
/// folders without one across `sys.path`, so such a folder cannot hide a later copy.
std::string import_name_of(const std::string& package, const std::string& site) {
  std::string name;
  for (std::string folder = package; folder.size() > 1 && folder != site;
       folder = parent_path(folder)) {
    if (is_regular_package(folder)) name = file_name(folder);
  }
  return name;
}

/// Finds the packages of one folder of `sys.path`.
class SiteSearch {
 public:
  SiteSearch(const SiteFolder& site, PythonPackages& all) : site_(site), all_(all) {}

  /// Throws InputError.
  void run() {
    std::vector<std::string> importable;
    for (const Member& item : list_folder(site_.path).members) {
      // pip leaves a `~` in place of the first letter while it upgrades.
      if (starts_with(item.name(), ".") || starts_with(item.name(), "~")) continue;
      if (is_distribution(item.name())) info_paths_.push_back(item.path);
      // CANN's set_env.sh leaves an empty entry in PYTHONPATH, which stands for the current folder.
      // That is often a checkout, so its `build` and `tests` are skipped, and so is a folder
      // without an
      // `__init__.py`, since only such code can add a package to ASCEND_CUSTOM_OPP_PATH.
      if (item.type == FileType::folder && is_identifier(item.name()) &&
          !is_skipped_in_checkout(item.name()) &&
          (site_.origin != SiteOrigin::current_folder || is_regular_package(item.path)))
        importable.emplace_back(item.name());
    }
    std::vector<PackageFolders> contents(info_paths_.size());
    parallel_for(info_paths_.size(), [&, buffer = std::string()](std::size_t index) mutable {
      contents[index] = read_distribution(info_paths_[index], buffer);
    });
    std::vector<std::string> unlocated;
    for (std::size_t index = 0; index < info_paths_.size(); ++index) {
      if (!contents[index].is_located) unlocated.push_back(info_paths_[index]);
      add_packages(std::move(contents[index]), info_paths_[index]);
    }
    // In an environment's own folder the file lists are trusted, unless a distribution has none. In
    // any other, a folder may have come there without an installer.
    if (site_.origin != SiteOrigin::environment || !unlocated.empty())
      search_unlisted(difference(importable, recorded_folders()), unlocated);
  }

 private:
  /// The top folders that the `RECORD` of some distribution lists.
  [[nodiscard]] std::vector<std::string> recorded_folders() const {
    std::vector<std::string> folders;
    for (const std::string& info : info_paths_)
      append(folders,
             read_recorded_folders(try_read_file(child_path(info, "RECORD")).value_or("")));
    sort_unique(folders);
    return folders;
  }

  /// Walks the folders that no `RECORD` lists. Each is taken to belong to the distribution of its
  /// name among `unlocated`, which are those that do not say where their files are.
  void search_unlisted(const std::vector<std::string>& names,
                       const std::vector<std::string>& unlocated) {
    for (const std::string& name : names) {
      const auto owner =
          std::find_if(unlocated.begin(), unlocated.end(), [&](const std::string& info) {
            return pip_spelling(distribution_of_folder(file_name(info)).name) == pip_spelling(name);
          });
      PackageFolders found;
      search_for_packages(child_path(site_.path, name), found);
      add_packages(std::move(found), owner == unlocated.end() ? "" : *owner);
    }
  }

  /// `info` is empty for packages of no distribution.
  void add_packages(PackageFolders found, const std::string& info) {
    append(all_.diagnostics, std::move(found.diagnostics));
    if (found.folders.empty()) return;
    append(all_.files_read, std::move(found.files_read));
    const auto distribution =
        info.empty() ? std::nullopt : std::optional(identify_distribution(info));
    for (const std::string& folder : found.folders)
      all_.packages.push_back(
          {folder, distribution, site_.path, import_name_of(folder, site_.path)});
  }

  const SiteFolder& site_;
  PythonPackages& all_;
  std::vector<std::string> info_paths_;
};

/// Whether an earlier folder has another copy of its Python package, with or without operators.
bool is_hidden_by_import(const PythonPackage& package, const std::vector<SiteFolder>& sites) {
  for (const SiteFolder& site : sites) {
    if (package.import_name.empty() || site.path == package.site_folder) break;
    const std::string earlier = child_path(site.path, package.import_name);
    // An earlier folder of that name hides it, unless that is a link to this very copy.
    if (is_regular_package(earlier)) return !is_within(real_path(package.path), real_path(earlier));
  }
  return false;
}

/// Marks the packages that Python would not import, since an earlier folder has a copy.
void mark_later_copies(std::vector<PythonPackage>& packages, const std::vector<SiteFolder>& sites) {
  std::map<std::string, std::string> sites_by_distribution;
  for (PythonPackage& package : packages) {
    package.is_later_copy = is_hidden_by_import(package, sites);
    if (!package.distribution) continue;
    // The packages are in the order of `sys.path`, so the map keeps each distribution's first site
    // folder.
    const auto first =
        sites_by_distribution.emplace(pip_spelling(package.distribution->name), package.site_folder)
            .first;
    package.is_later_copy = package.is_later_copy || first->second != package.site_folder;
  }
}

}  // namespace

PythonPackages find_python_packages(const std::vector<SiteFolder>& sites) {
  PythonPackages all;
  for (const SiteFolder& site : sites) {
    // CANN's set_env.sh puts its own kernels, thousands of folders, on PYTHONPATH.
    if (site.origin != SiteOrigin::environment &&
        site.path.find("/built-in/op_impl/") != std::string::npos)
      continue;
    try {
      SiteSearch(site, all).run();
    } catch (const InputError& failure) {
      all.diagnostics.push_back(failure.to_gap(site.path));
    }
  }
  mark_later_copies(all.packages, sites);
  return all;
}

}  // namespace optype_collector::internal
