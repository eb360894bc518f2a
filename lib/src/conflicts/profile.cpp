#include "conflicts/profile.h"

#include "cann/layout.h"
#include "cann/soc_names.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_within_any(const std::string& path, const std::vector<std::string>& folders) {
  return any(folders, [&](const std::string& folder) { return is_within(path, folder); });
}

/// Whether the source lies in or around the project's folders, with no other project file between.
bool is_of_project(const Package& source, const Project& project) {
  const ProjectClues& clues = source.clues;
  if (contains(project.folders, clues.real_path)) return true;
  if (clues.source.is_nested) return false;
  // Without a project file there are no folders. The names then come from the caller, and hold for
  // any source.
  return project.folders.empty() || any(project.folders, [&](const std::string& folder) {
           // `project_folder` is the nearest folder around the source that has an `optypes.json`.
           // If that lies strictly below `folder`, as `repo/sub` does below `repo`, the source is
           // another project's.
           if (is_within(clues.real_path, folder))
             return clues.source.project_folder == folder ||
                    !is_within(clues.source.project_folder, folder);
           // A source around `folder` is of the project too, unless it took that for a nested
           // project.
           return is_within(folder, clues.real_path) &&
                  !is_within_any(folder, clues.source.other_projects);
         });
}

Profile profile_of_source(const Package& source, const Project& project) {
  Profile profile{source, source.clues.source.preset_vendors};
  profile.checkout = {source.clues.real_path};
  if (is_of_project(source, project)) {
    profile.named_by = NamedBy::project_file;
    append(profile.checkout, project.folders);
  } else if (project.is_file_named && !source.clues.source.is_nested) {
    profile.named_by = NamedBy::other_file;
  } else {
    return profile;
  }
  profile.distribution = pip_spelling(project.names.distribution);
  profile.are_vendors_listed = !project.names.vendors.empty();
  if (profile.are_vendors_listed) profile.vendors = project.names.vendors;
  return profile;
}

Profile profile_of_build(const Package& build) {
  Profile profile{build};
  // A vendor name is the name of a package's folder. These three lie in no vendor's folder, so
  // their names say nothing of who made them.
  if (!is_lone_library(build) && !build.clues.build.is_by_product &&
      !build.clues.build.is_python_code) {
    profile.vendors = build.installed_as;
    profile.vendors.insert(profile.vendors.begin(), build.name);
  }
  if (build.origin.distribution)
    profile.distribution = pip_spelling(build.origin.distribution->name);
  for (const Library& library : build.runtime.libraries) {
    if (!library.content->cpu.empty()) profile.cpus.push_back(library.content->cpu);
  }
  for (const std::string& soc : build.socs) append(profile.socs, folders_read_for(soc));
  return profile;
}

}  // namespace

Profile profile_of(const Package& package, const Project& project) {
  return package.origin.form == Form::source ? profile_of_source(package, project)
                                             : profile_of_build(package);
}

// The prefix covers `customize`, and names such as `custom_transformer`. It is the documented rule,
// so `customer_acme` is a default too, and needs more evidence than its name to be tied to another
// package.
bool is_default_vendor(std::string_view name) { return starts_with(name, "custom"); }

bool stands_for(const std::vector<std::string>& vendors, std::string_view name) {
  return any(vendors, [&](const std::string& vendor) {
    return name == vendor ||
           (starts_with(name, vendor) && contains(kScaffoldSuffixes, name.substr(vendor.size())));
  });
}

bool is_lone_library(const Package& package) {
  return !any(package.files, is_operator_list) &&
         any(libraries_of(package, LibraryRole::api), [](const Library* library) {
           return !is_api_library_folder(parent_path(library->location.file));
         });
}

bool replaces_namesake(const Package& build) {
  // A folder that a Python package carries is installed by pip, and never reaches `opp/vendors`. An
  // installer writes there when it is run, even if a Python package carries it.
  return build.clues.build.is_in_installer || !build.clues.build.is_in_python;
}

bool lies_in_checkout(const Package& built, const Profile& source) {
  // A virtual environment in the checkout holds other people's packages.
  if (!is_candidate(built.activation) &&
      contains(path_parts(built.clues.real_path), "site-packages"))
    return false;
  return any(builds_of(built), [&](const Package* build) {
    const std::string& path = build->clues.real_path;
    return !is_within_any(path, source.package.clues.source.other_projects) &&
           (are_under_one_path(*build, source.package) || is_within_any(path, source.checkout));
  });
}

}  // namespace optype_collector::internal
