#include "load/open_workspace.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "checkout/work_tree.h"
#include "conflicts/projects.h"
#include "files/files.h"
#include "hazards/lookup.h"
#include "load/base.h"
#include "load/candidates.h"
#include "load/discovery.h"
#include "load/install.h"
#include "load/linked_library.h"
#include "load/python_packages.h"
#include "load/site_packages.h"
#include "model/input_limits.h"
#include "search/old_name_search.h"
#include "util/containers.h"
#include "util/text.h"
#include "util/threads.h"

namespace optype_collector::internal {
namespace {

/// The notes of Huawei's tool that a place where it looks for packages is not there. Nearly every
/// run has one, and the user need do nothing, so they have no fix.
Diagnostics notes_on_places(const std::string& home, const Environment& environment) {
  Diagnostics notes;
  const std::string vendors = child_path(home, "opp/vendors");
  if (!is_there(vendors)) {
    notes.push_back(diagnose(code::kNoVendorsFolder, "${ASCEND_HOME_PATH}/opp/vendors not found")
                        .naming(vendors)
                        .with_fix(""));
  }
  if (environment.custom_opp_path.empty()) {
    notes.push_back(diagnose(code::kNoCustomPath,
                             "ASCEND_CUSTOM_OPP_PATH is not set; only custom packages under "
                             "${ASCEND_HOME_PATH}/opp/vendors will be scanned.")
                        .with_fix(""));
  }
  return notes;
}

/// Warns that a snapshot will lack the custom packages of the install, if it has any.
std::optional<Diagnostic> omitted_vendors(const Install& install) {
  const std::string vendors = child_path(install.path, "opp/vendors");
  Diagnostics unread;
  if (install.form != InstallForm::folder || packages_in(vendors, unread).empty())
    return std::nullopt;
  return diagnose(code::kSnapshotOmitsVendors, "The snapshot leaves out the custom packages in")
      .naming(vendors);
}

/// Warns of the packages that only `--python auto` would have found, if there are any.
std::optional<Diagnostic> skipped_python_packages(const Discovery& discovery,
                                                  const Environment& environment) {
  Diagnostics unasked;  // These are dropped, because this run does not search Python.
  std::vector<std::string> labels;
  for (const PythonPackage& each :
       find_python_packages(find_site_packages({"auto"}, environment, unasked)).packages) {
    if (discovery.knows(each.path) || !is_there(each.path)) continue;
    labels.push_back(label_of(folder_name(each.path), {Form::built, {}, each.distribution}));
  }
  if (labels.empty()) return std::nullopt;
  return diagnose(code::kPythonPackagesSkipped,
                  "Operator packages that Python distributions load on import were not checked: " +
                      join(labels))
      .with_fix(Fix{"Silence this with --python none, or check them with", "--python auto"});
}

/// Finds and reads the installed custom packages. Returns false if there are too many.
bool add_installed(const Inputs& inputs, const Load& load, WorkspaceState& workspace) {
  const Environment& environment = inputs.environment;
  Diagnostics& diagnostics = workspace.diagnostics;
  Discovery discovery(diagnostics);
  if (workspace.install->form == InstallForm::folder) {
    workspace.place_notes = notes_on_places(workspace.install->path, environment);
    // ASCEND_OPP_PATH belongs to the environment's install, so it is ignored with `--cann`.
    discovery.search_vendors(workspace.install->path,
                             inputs.cann.empty() ? environment.opp_path : "");
  }
  discovery.search_entries(environment.custom_opp_path);

  PythonPackages python =
      find_python_packages(find_site_packages(inputs.python, environment, diagnostics));
  discovery.search_python(python.packages);
  append(diagnostics, std::move(python.diagnostics));
  append(workspace.other_inputs, std::move(python.files_read));
  if (load.custom == CustomPackages::read_and_mention_python && inputs.python.empty() &&
      !workspace.has_candidate_input) {
    add(diagnostics, skipped_python_packages(discovery, environment));
  }
  if (!discovery.finish(load.extent, workspace)) return false;
  const auto is_read_only = [](const std::string& path) {
    return ::faccessat(AT_FDCWD, path.c_str(), W_OK, AT_EACCESS) != 0;
  };
  for (Package& package : workspace.custom) {
    package.install_cpu = workspace.install->cpu;
    package.is_read_only = is_read_only(package.path);
  }
  LoadSettings& settings = workspace.settings;
  const bool has_config = is_there(settings.config_path);
  settings.is_config_read_only =
      is_read_only(has_config ? settings.config_path : settings.vendors_folder);
  return true;
}

/// Returns false after an error that leaves nothing to check.
bool add_packages_and_base(const Inputs& inputs, const ProjectFile& file, const Load& load,
                           WorkspaceState& workspace) {
  std::shared_ptr<Git> git;
  if (!inputs.git.empty() && inputs.git != "none")
    git = std::make_shared<Git>(inputs.git, inputs.environment.program_path);
  std::future<OpenedBase> pending_base;
  if (!inputs.base.empty())
    pending_base = in_background([&] { return open_base(inputs, file, *workspace.install, git); });

  // Even a command that only lists AI Core names must read every kind under a PATH, to tell a
  // built package from a source folder.
  SearchOptions search{std::max(load.extent, Extent::every_kind), exclude_rules(inputs, file)};
  search.open_path = path_opener(inputs, git);
  const bool is_open = add_custom_packages(inputs, load, search, workspace);

  if (pending_base.valid()) {
    OpenedBase opened = pending_base.get();
    workspace.base = std::move(opened.base);
    // The folder of `--base` was left out of the PATHs. If it is no valid base, that may have
    // caused errors which would only mislead.
    if (!workspace.base) workspace.diagnostics.clear();
    append(workspace.diagnostics, std::move(opened.diagnostics));
    if (!workspace.base) return false;
  }
  // With `--no-ignore`, the user asked for the ignored files, so git's failure changed nothing.
  if (const std::optional<InputError> failure =
          git && !inputs.no_ignore ? git->failure() : std::nullopt) {
    workspace.diagnostics.push_back(
        diagnose(code::kGitUnavailable,
                 fmt::format("Files that git ignores were read too, since {}.", failure->what())));
  }
  return is_open;
}

}  // namespace

Project project_of(const Inputs& inputs, const ProjectFile& file) {
  const bool is_file_named = !file.path.empty() && inputs.config != "auto";
  return {inputs.project, file.folders, is_file_named, inputs.renamed};
}

ExcludeRules exclude_rules(const Inputs& inputs, const ProjectFile& file) {
  ExcludeRules rules{inputs.excludes};
  if (!file.folders.empty()) rules.of_project = {file.folders.front(), file.settings.excludes};
  if (is_folder(inputs.base)) rules.other_checkout = file_status(inputs.base).id;
  return rules;
}

PathOpener path_opener(const Inputs& inputs, std::shared_ptr<Git> git) {
  if (!git) return disk_member;
  const IgnoredFiles ignored = inputs.no_ignore ? IgnoredFiles::read : IgnoredFiles::left_out;
  return [git = std::move(git), ignored](const std::string& path) {
    return work_tree_member(path, git, ignored);
  };
}

bool add_custom_packages(const Inputs& inputs, const Load& load, const SearchOptions& search,
                         WorkspaceState& workspace) {
  workspace.has_candidate_input =
      !inputs.packages.empty() || !inputs.names.empty() || !inputs.supplied.empty();
  if (!add_installed(inputs, load, workspace)) return false;
  OldNameSearch old_names(inputs, search);
  Candidates candidates = load_candidates(inputs, search, *workspace.install);
  append(workspace.diagnostics, std::move(candidates.diagnostics));
  append(workspace.other_inputs, std::move(candidates.files_read));
  workspace.old_names = old_names.finish(candidates.packages);

  std::vector<Package>& packages = workspace.custom;
  // An installed package that is also named as a PATH counts only as a candidate.
  remove_where(packages, [&](const Package& installed) {
    return any(candidates.packages, [&](const Package& each) { return each.id == installed.id; });
  });
  append(packages, std::move(candidates.packages));
  // Grouping into projects looks at every pair, so it is skipped for too many builds. Those are
  // over `kMaxPackages` too, and are refused below.
  if (packages.size() <= kMaxBuilds) {
    Projects projects = sort_into_projects(std::move(packages), workspace.project);
    packages = std::move(projects.packages);
    workspace.replaced = std::move(projects.replaced);
    append(workspace.diagnostics, std::move(projects.diagnostics));
  }
  if (packages.size() > kMaxPackages) workspace.diagnostics.push_back(too_many_packages());
  return packages.size() <= kMaxPackages;
}

WorkspaceState open_workspace(const Inputs& inputs, const ProjectFile& file, const Load& load) {
  WorkspaceState workspace;
  Diagnostics& diagnostics = workspace.diagnostics;
  workspace.cann = tidy_path(inputs.cann.empty() ? inputs.environment.home_path : inputs.cann);
  workspace.other_cann = tidy_path(load.other);
  workspace.custom_opp_path = inputs.environment.custom_opp_path;
  workspace.project = project_of(inputs, file);
  workspace.current_folder = folder_name(".");
  workspace.paths = inputs.packages;
  workspace.install = inputs.cann.empty() ? open_home(inputs.environment, load.extent, diagnostics)
                                          : open_install(workspace.cann, load.extent, diagnostics);
  if (!workspace.install) return workspace;
  workspace.cann = workspace.install->path;

  bool is_open = true;
  if (load.custom == CustomPackages::mention) {
    add(diagnostics, omitted_vendors(*workspace.install));
  } else if (load.custom != CustomPackages::ignore) {
    is_open = add_packages_and_base(inputs, file, load, workspace);
  }
  if (is_open && !load.other.empty()) {
    workspace.other = open_install(workspace.other_cann, load.extent, diagnostics);
    is_open = workspace.other.has_value();
    if (is_open) workspace.other_cann = workspace.other->path;
  }
  workspace.is_open = is_open;
  if (is_open && load.extent == Extent::everything)
    workspace.linked_library = find_linked_library(inputs.environment.library_path, workspace);
  for (const std::string& name : inputs.renamed)
    add(workspace.old_names, doubt_old_name(name, workspace));
  return workspace;
}

}  // namespace optype_collector::internal
