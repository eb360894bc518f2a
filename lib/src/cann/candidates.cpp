#include "cann/candidates.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "cann/candidate_file.h"
#include "cann/folder_walk.h"
#include "cann/package_search.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// A folder can be called `op_api` without being part of a package.
bool is_hollow(const Package& package) {
  return !any(package.entries, [](const Entry& entry) {
    return declares_names(entry.role) && (entry.role == Role::soc_folder || entry.content.failure ||
                                          !entry.content.declarations.empty());
  });
}

std::vector<std::string> optypes_for(const Package& package, const std::string& soc) {
  std::vector<std::string> names;
  for (const Entry& entry : package.entries) {
    if (!declares_names(entry.role) || !counts_for(entry, {soc})) continue;
    for (const Declaration& each : entry.content.declarations) names.push_back(each.name);
  }
  sort_unique(names);
  return names;
}

std::optional<Diagnostic> compare_builds(const Package& first, const Package& second) {
  std::vector<std::string> socs = soc_folders(first);
  const std::vector<std::string> others = soc_folders(second);
  if (socs.empty() && others.empty()) {
    socs.emplace_back("every SoC");
  } else {
    remove_where(socs, [&](const std::string& soc) { return !contains(others, soc); });
  }
  for (const std::string& soc : socs) {
    const std::vector<std::string> left = optypes_for(first, soc);
    const std::vector<std::string> right = optypes_for(second, soc);
    std::vector<std::string> unshared = difference(left, right);
    append(unshared, difference(right, left));
    if (unshared.empty()) continue;
    return warning("installers-differ",
                   fmt::format("Installers of vendor {} differ in OpTypes for {} ({}): {} and {}",
                               first.name, soc, join(unshared), first.path, second.path),
                   second.path,
                   "Remove the stale installer, or give the two different vendor names.");
  }
  return std::nullopt;
}

class CandidateLoader {
 public:
  CandidateLoader(Extent extent, Scope scope, Diagnostics& diagnostics)
      : extent_(extent), scope_(scope), diagnostics_(diagnostics) {}

  void load(const std::string& path) {
    if (file_status(path).type == FileType::folder) {
      load_folder(path);
    } else {
      load_file(path);
    }
  }

  std::vector<Candidate> finish() {
    for (auto& [index, later] : later_builds_) merge_builds(candidates_[index].package, later);
    return std::move(candidates_);
  }

 private:
  void load_folder(const std::string& path) {
    PackageSearch search = search_around(path, {"vendors", "packages/vendors"});
    for (const Diagnostic& unread : search.gaps) diagnostics_.push_back(as_error(unread));
    if (search.folders.size() > kMaxPackages) {
      diagnostics_.push_back(too_many_packages());
      return;
    }
    bool holds_package = false;
    for (const std::string& folder : search.folders) {
      Package package = custom_package_at(folder);
      walk_custom_package(package, extent_);
      read_entries({&package}, mentioned_socs(package));
      if (is_hollow(package)) continue;
      holds_package = true;
      if (seen_.insert(*package.id).second) add(std::move(package), true);
    }
    const std::vector<std::string> installers = installers_in(path);
    for (const std::string& installer : installers) {
      if (holds_package) {
        diagnostics_.push_back(
            warning("installer-skipped",
                    "Installer not read, since its folder holds a package: " + installer, installer,
                    "Pass the installer itself with --package."));
      } else {
        load_file(installer);
      }
    }
    if (!holds_package && installers.empty() && search.gaps.empty()) report_no_package(path);
  }

  static std::vector<std::string> installers_in(const std::string& folder) {
    std::vector<std::string> paths;
    try {
      for (const FolderItem& item : list_folder(folder)) {
        if (item.type != FileType::folder && ends_with(item.name, ".run")) {
          paths.push_back(child_path(folder, item.name));
        }
      }
    } catch (const InputError&) {
      return {};  // The search for packages has reported it.
    }
    return paths;
  }

  void load_file(const std::string& path) {
    const FileStatus status = file_status(path);
    if (status.type == FileType::file && !seen_.insert(status.id).second) return;
    CandidateFile file;
    try {
      file = read_candidate_file(path, extent_);
    } catch (const InputError& failure) {
      diagnostics_.push_back(failure.to_error("bad-candidate", "Bad --package", path));
      return;
    }
    remove_where(file.packages, is_hollow);
    if (file.packages.empty()) report_no_package(path);
    // Two packages of one name inside one installer are two packages, not two builds.
    std::set<std::string> vendors;
    for (Package& package : file.packages) {
      if (file.form == CandidateForm::installer && vendors.insert(package.name).second) {
        add_build(std::move(package), file_status(parent_path(path)).id);
      } else {
        add(std::move(package), file.form != CandidateForm::prototype_file);
      }
    }
  }

  /// Installers of one vendor in one folder are builds for several architectures or SoCs.
  void add_build(Package package, FileId folder) {
    const auto [first, is_first] =
        first_builds_.try_emplace({folder, package.name}, candidates_.size());
    if (is_first) {
      add(std::move(package), true);
    } else {
      report_failures(package);
      later_builds_[first->second].push_back(std::move(package));
    }
  }

  void add(Package package, bool can_replace) {
    report_failures(package);
    package.activation = {Route::candidate, candidates_.size()};
    candidates_.push_back({std::move(package), can_replace});
  }

  void merge_builds(Package& first, std::vector<Package>& later) {
    std::vector<const Package*> earlier = {&first};
    for (const Package& build : later) {
      for (const Package* other : earlier) {
        if (std::optional<Diagnostic> differ = compare_builds(*other, build)) {
          diagnostics_.push_back(*differ);
          break;
        }
      }
      earlier.push_back(&build);
    }
    for (Package& build : later) append(first.entries, std::move(build.entries));
  }

  /// Whichever SoC a broken file is for, the package is not fit to ship.
  void report_failures(const Package& package) {
    for (const Entry& entry : package.entries) {
      if (entry.content.failure && declares_names(entry.role) && is_in_scope(entry.kind, scope_)) {
        diagnostics_.push_back(as_error(entry.content.failure->to_gap(entry.path)));
      }
    }
  }

  void report_no_package(const std::string& path) {
    diagnostics_.push_back(
        error("candidate-empty", "No package that declares an operator in: " + path, path,
              "A package is a folder with op_impl, op_proto or op_api. Build the project first; "
              "an installer inside an archive is not opened."));
  }

  Extent extent_;
  Scope scope_;
  Diagnostics& diagnostics_;
  std::vector<Candidate> candidates_;
  std::set<FileId> seen_;
  std::map<std::pair<FileId, std::string>, std::size_t> first_builds_;  ///< into `candidates_`
  std::map<std::size_t, std::vector<Package>> later_builds_;
};

}  // namespace

std::vector<Candidate> load_candidates(const std::vector<std::string>& paths, Extent extent,
                                       Scope scope, Diagnostics& diagnostics) {
  CandidateLoader loader(extent, scope, diagnostics);
  for (const std::string& path : paths) loader.load(tidy_path(path));
  return loader.finish();
}

}  // namespace optype_collector::internal
