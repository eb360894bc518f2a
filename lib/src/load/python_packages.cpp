#include "load/python_packages.h"

#include <map>

#include "cann/layout.h"
#include "cann/source_layout.h"
#include "formats/python_metadata.h"
#include "load/distribution.h"
#include "model/spelling.h"
#include "sources/files.h"
#include "util/containers.h"
#include "util/parallel.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::string import_name_of(const std::string& package, const std::string& site) {
  const std::string prefix = child_path(site, "");
  if (!starts_with(package, prefix)) return {};
  std::string_view below = std::string_view(package).substr(prefix.size());
  std::string name(take_until(below, '/'));
  // Python joins the folders of one name that have no `__init__.py`.
  return file_status(child_path(site, name + "/__init__.py")).type == FileType::file ? name : "";
}

/// Finds the packages of one folder of `sys.path`.
class SiteSearch {
 public:
  SiteSearch(const SiteFolder& site, PythonPackages& all) : site_(site), all_(all) {}

  /// Throws InputError.
  void run() {
    std::vector<std::string> importable;
    for (const FolderItem& item : list_folder(site_.path).items) {
      // pip leaves a `~` in place of the first letter while it upgrades.
      if (starts_with(item.name, ".") || starts_with(item.name, "~")) continue;
      if (is_distribution(item.name)) infos_.push_back(child_path(site_.path, item.name));
      if (item.type == FileType::folder && is_identifier(item.name) &&
          !is_skipped_in_checkout(item.name))
        importable.push_back(item.name);
    }
    std::vector<DistributionContent> contents(infos_.size());
    parallel_for(infos_.size(), [&, buffer = std::string()](std::size_t index) mutable {
      contents[index] = read_distribution(infos_[index], buffer);
    });
    std::vector<std::string> unlocated;
    for (std::size_t index = 0; index < infos_.size(); ++index) {
      if (!contents[index].is_located) unlocated.push_back(infos_[index]);
      take(std::move(contents[index]), infos_[index]);
    }
    if (site_.is_added || !unlocated.empty())
      search_unlisted(difference(importable, recorded_folders()), unlocated);
  }

 private:
  [[nodiscard]] std::vector<std::string> recorded_folders() const {
    std::vector<std::string> folders;
    for (const std::string& info : infos_)
      append(folders,
             read_recorded_folders(try_read_file(child_path(info, "RECORD")).value_or("")));
    sort_unique(folders);
    return folders;
  }

  void search_unlisted(const std::vector<std::string>& names,
                       const std::vector<std::string>& unlocated) {
    for (const std::string& name : names) {
      const auto owner =
          std::find_if(unlocated.begin(), unlocated.end(), [&](const std::string& info) {
            return (unlocated.size() == 1 && !site_.is_added) ||
                   pip_spelling(distribution_of_folder(file_name(info)).name) == pip_spelling(name);
          });
      PackageFolders found;
      search_for_packages(child_path(site_.path, name), found);
      take(std::move(found), owner == unlocated.end() ? "" : *owner);
    }
  }

  /// `info` is empty for packages of no distribution.
  void take(PackageFolders found, const std::string& info) {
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
  std::vector<std::string> infos_;
};

void mark_later_copies(std::vector<PythonPackage>& packages) {
  std::map<std::string, std::string> sites_by_distribution;
  std::map<std::string, std::string> sites_by_import_name;
  for (PythonPackage& package : packages) {
    const auto is_later = [&](std::map<std::string, std::string>& sites, const std::string& key) {
      return !key.empty() &&
             sites.emplace(key, package.site_folder).first->second != package.site_folder;
    };
    const bool by_distribution =
        package.distribution &&
        is_later(sites_by_distribution, pip_spelling(package.distribution->name));
    package.is_later_copy = is_later(sites_by_import_name, package.import_name) || by_distribution;
  }
}

}  // namespace

PythonPackages find_python_packages(const std::vector<SiteFolder>& sites) {
  PythonPackages all;
  for (const SiteFolder& site : sites) {
    // CANN's set_env.sh puts its own kernels, thousands of folders, on PYTHONPATH.
    if (contains(path_parts(site.path), kBuiltinFolder)) continue;
    try {
      SiteSearch(site, all).run();
    } catch (const InputError& failure) {
      all.diagnostics.push_back(failure.to_gap(site.path));
    }
  }
  mark_later_copies(all.packages);
  return all;
}

}  // namespace optype_collector::internal
