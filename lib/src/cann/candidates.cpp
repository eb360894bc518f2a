#include "cann/candidates.h"

#include <fmt/format.h>

#include <map>
#include <set>

#include "cann/builds.h"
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
    return entry.role == Role::soc_folder || may_declare(entry);
  });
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
    for (auto& [index, later] : later_builds_) {
      append(diagnostics_, merge_builds(candidates_[index].package, std::move(later)));
    }
    for (const std::string& installer : passed_over_) check_passed_over(installer);
    return std::move(candidates_);
  }

 private:
  void load_folder(const std::string& path) {
    const PackageSearch search = search_around(path, {"vendors", "packages/vendors"});
    if (search.folders.size() > kMaxPackages) {
      diagnostics_.push_back(too_many_packages());
      return;
    }
    const bool holds_package = load_packages(search.folders);
    const std::vector<std::string> installers = installers_in(path);
    const bool is_build_folder = !holds_package && !installers.empty();
    for (const Diagnostic& unread : search.gaps) {
      // A build folder is named for its installers, and collects links and private folders.
      if (!is_build_folder) diagnostics_.push_back(as_error(unread));
    }
    for (const std::string& installer : installers) {
      if (is_build_folder) {
        load_file(installer);
      } else {
        passed_over_.push_back(installer);
      }
    }
    if (!holds_package && installers.empty() && search.gaps.empty()) report_no_package(path);
  }

  /// Returns whether any of the folders is a real package.
  bool load_packages(const std::vector<std::string>& folders) {
    bool found = false;
    for (const std::string& folder : folders) {
      Package package = custom_package_at(folder);
      walk_custom_package(package, extent_);
      read_entries({&package}, mentioned_socs(package));
      if (is_hollow(package)) continue;
      found = true;
      if (seen_.insert(*package.id).second) add(std::move(package), true);
    }
    return found;
  }

  /// An installer beside a package folder is usually the same package. If not, it goes unchecked.
  void check_passed_over(const std::string& installer) {
    if (!is_first_visit(installer)) return;
    std::vector<const Package*> checked;
    for (const Candidate& candidate : candidates_) checked.push_back(&candidate.package);
    std::vector<std::string> unchecked;
    try {
      for (const Package& build : read_candidate_file(installer, extent_).packages) {
        append(unchecked, optypes_only_in(build, checked));
      }
    } catch (const InputError& failure) {
      diagnostics_.push_back(failure.to_gap(installer));
    }
    if (!unchecked.empty()) {
      report_skipped(installer,
                     "it lies beside a package folder that lacks its " + join(unchecked));
    }
  }

  void report_skipped(const std::string& installer, const std::string& cause) {
    diagnostics_.push_back(gap(
        "installer-skipped", fmt::format("Installer not checked: {}; reason: {}", installer, cause),
        installer, "Pass the installer itself with --package."));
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

  /// A file that is reached twice is read once.
  bool is_first_visit(const std::string& path) {
    const FileStatus status = file_status(path);
    return status.type != FileType::file || seen_.insert(status.id).second;
  }

  void load_file(const std::string& path) {
    if (!is_first_visit(path)) return;
    CandidateFile file;
    try {
      file = read_candidate_file(path, extent_);
    } catch (const InputError& failure) {
      diagnostics_.push_back(failure.to_error("bad-candidate", "Bad --package", path));
      return;
    }
    for (const std::string& inner : file.inner_installers)
      report_skipped(inner, "it is inside an archive");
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
              "A package is a folder with op_impl, op_proto or op_api. Build the project first, "
              "and name an archive or a wheel itself, not its folder."));
  }

  Extent extent_;
  Scope scope_;
  Diagnostics& diagnostics_;
  std::vector<Candidate> candidates_;
  std::set<FileId> seen_;
  std::vector<std::string> passed_over_;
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
