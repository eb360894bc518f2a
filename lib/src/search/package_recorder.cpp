#include "search/package_recorder.h"

#include <utility>

#include "sources/package_walk.h"
#include "util/containers.h"
#include "util/paths.h"

namespace optype_collector::internal {

bool has_operator_lists(const Package& package) {
  return !package.soc_folders.empty() || any(package.files, is_operator_list);
}

void PackageRecorder::add_package(const Member& member, const Folder& folder, const Place& place,
                                  Package package) {
  // Source has folders such as `op_impl` and `op_api` too, but with nothing of a package in them.
  if (!has_operator_lists(package) && package.runtime.libraries.empty() && package.files.empty() &&
      package.gaps.empty() && package.stray_lists.empty())
    return;

  identify_package(member, folder.id, package);
  package.origin.distribution = distribution_at(member, place);
  package.clues.build.is_in_installer = place.is_in_installer;
  package.clues.build.is_in_python = place.is_in_python;
  package.clues.build.is_where_cmake_links =
      member.name() == "op_host" || folder.find("CMakeFiles") != nullptr;
  if (place.build_folder) package.clues.build.build_folder = *place.build_folder;
  package.clues.build.is_by_product =
      place.build_folder && !member.archive && !is_in_vendors(member);
  if (!is_in_vendors(member)) renamable_[folder.id] = sightings_.packages.size();
  // The folder has something of a package by now, but that may be only headers that a project
  // copied from CANN. `op_impl` proves nothing alone, yet here it tells a build from such a copy.
  const bool is_surely_built = folder.find("op_impl") != nullptr || has_graph_library(package) ||
                               !libraries_of(package, LibraryRole::api).empty();
  sightings_.packages.push_back(
      {{std::move(package), identity_of(folder.id, place), is_surely_built}, place.trees});
}

void PackageRecorder::add_python_operators(const Member& file, const Place& place,
                                           Declarations found) {
  if (found.empty()) return;
  Member folder = file;
  folder.path = parent_path(file.path);
  const std::optional<Distribution> pip = distribution_at(folder, place);
  const auto [index, is_new] = python_packages_.try_emplace(
      {place.left_out_index, pip ? pip->name : ""}, sightings_.packages.size());
  if (is_new) {
    Package package;
    identify_package(sightings_.left_out[place.left_out_index].what.folder, id_of(file), package);
    if (pip) package.name = pip->name;
    package.activation.route = Route::candidate;
    package.origin.distribution = pip;
    package.clues.build.is_in_python = package.clues.build.is_python_code = true;
    sightings_.packages.push_back(
        {{std::move(package), identity_of(id_of(file), place), /*is_surely_built=*/true},
         place.trees});
  }
  budget_.add_declarations(memory_of(found));
  sightings_.packages[index->second].what.package.files.push_back(
      known_file(location_of(file), Kind::prototype, {}, std::move(found)));
}

void PackageRecorder::note_alias(const Member& folder, FileId id) {
  const auto package = renamable_.find(id);
  if (package == renamable_.end() || !is_in_vendors(folder)) return;
  Package& renamed = sightings_.packages[package->second].what.package;
  renamed.name = folder.name();
  renamed.clues.build.is_by_product = false;
  renamable_.erase(package);
}

}  // namespace optype_collector::internal
