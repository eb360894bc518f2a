#include "search/project_finder.h"

#include "formats/allow_file.h"
#include "formats/checkout_files.h"
#include "model/workspace_state.h"
#include "search/side_file.h"
#include "sources/package_walk.h"

namespace optype_collector::internal {

/// Remembers the submodules at `paths` below the folder, and adds a gap for each that is missing.
void ProjectFinder::add_submodules(const Member& folder, const std::vector<std::string>& paths,
                                   SubmodulesBy named_by, const Place& place) {
  for (const std::string& path : paths) {
    // The copy keeps the folder's archive, so that `path_of` spells the path as it will when the
    // walk gets there.
    Member submodule = folder;
    submodule.path = tidy_path(child_path(folder.path, path));
    submodules_.insert(path_of(submodule));
  }
  for (Diagnostic& gap : find_missing_submodules(folder, paths, named_by, excludes_, budget_))
    sightings_.unread.push_back({{std::move(gap)}, place.trees});
}

/// Adds gaps for missing submodules and for a sparse checkout. Without git, `.gitmodules` tells.
void ProjectFinder::note_absent_parts(const Member& member, const Folder& folder,
                                      const Place& place) {
  if (folder.git) {
    add_submodules(member, folder.git->submodules, SubmodulesBy::git, place);
    if (auto gap = find_sparse_gap(member, place.source_folder, folder.git->sparse, excludes_))
      sightings_.unread.push_back({{std::move(*gap)}, place.trees});
    return;
  }
  // PATH may be a subfolder of a checkout, whose `.gitmodules` then lies above the walk.
  if (place.is_directly_in_path && !member.archive) {
    read_side_file(member, place, Unread::declarations, sightings_, [&] {
      add_submodules(member, submodules_from_above(member.path), SubmodulesBy::gitmodules, place);
    });
  }
  if (const Member* file = folder.find(".gitmodules")) {
    read_side_file(*file, place, Unread::declarations, sightings_, [&] {
      add_submodules(member, read_submodule_paths(read_text(*file)), SubmodulesBy::gitmodules,
                     place);
    });
  }
}

bool ProjectFinder::is_other_repository(const Member& member, const Folder& folder,
                                        const Place& place) const {
  return !place.is_directly_in_path && folder.find(".git") != nullptr &&
         submodules_.count(path_of(member)) == 0;
}

/// Whether this project file shows its archive to be a source distribution of PATH's project. It
/// does if it is an exact copy of PATH's, or names the same distribution.
bool ProjectFinder::is_own_source_archive(const Member& project_file) const {
  if (!project_file.archive || !own_project_file_) return false;
  try {
    const std::string text = read_text(project_file);
    const ProjectNames own =
        read_project_settings(*own_project_file_).value_or(ProjectSettings()).names;
    const ProjectNames its = read_project_settings(text).value_or(ProjectSettings()).names;
    return text == own_project_file_ ||
           (!own.distribution.empty() && own.distribution == its.distribution);
  } catch (const InputError&) {
    return false;
  }
}

void ProjectFinder::read_project_markers(const Member& member, const Folder& folder, Place& place) {
  const Member* project_file = folder.find(kProjectFileName);
  if (project_file != nullptr && excludes_(*project_file)) project_file = nullptr;
  // The text is kept so that `is_own_source_archive` can compare the project files in archives with
  // it.
  if (project_file != nullptr && place.is_directly_in_path && !project_file->archive)
    own_project_file_ = try_read_text(*project_file);
  const bool has_other_project_file = project_file != nullptr && !place.is_directly_in_path &&
                                      !is_own_source_archive(*project_file);
  if (has_other_project_file || is_other_repository(member, folder, place)) {
    sightings_.projects.push_back(
        {package_name_of(member), path_of(member), has_other_project_file});
    place.project = folder.id;
  }
  if (const Member* file = folder.find("CMakePresets.json"); file != nullptr && !excludes_(*file)) {
    read_side_file(*file, place, Unread::side_file, sightings_, [&] {
      sightings_.presets.push_back({path_of(*file), read_preset_vendors(read_text(*file))});
    });
  }
  note_absent_parts(member, folder, place);
}

}  // namespace optype_collector::internal
