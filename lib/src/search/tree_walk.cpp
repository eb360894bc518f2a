#include "search/tree_walk.h"

#include <cerrno>

#include "archives/archive.h"
#include "cann/layout.h"
#include "formats/python_operators.h"
#include "model/workspace_state.h"
#include "search/side_file.h"
#include "sources/archive_members.h"
#include "sources/package_walk.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// False inside a folder of this tree that is skipped already.
bool can_skip(const Place& place) { return !contains(place.trees.skipping, place.tree()); }

/// Whether a link that cannot be followed may stand for a folder that matters.
bool may_hide_something(const Member& link, const Place& place) {
  const bool is_denied = !link.archive && file_status(link.path).error_number == EACCES;
  // All that lies in `vendors` may be a package, except `config.ini`, which gives their load order.
  const bool is_vendor =
      link.name() == "vendors" || (is_in_vendors(link) && link.name() != "config.ini");
  const SourceFolder folder = place.source_folder.child(link.name());
  return is_denied || is_vendor || link.name() == "op_host" || folder.leads_to_descriptions();
}

/// Whether the report should say that this file was left out. Most wheels hold some headers, so in
/// a distribution that takes a file which may define an operator.
bool is_worth_a_note(const Member& file, const Place& place) {
  if (place.source_use == SourceUse::in_distribution)
    return place.source_folder.may_define_operators(file.name());
  const SourceFolder::FileForm form = place.source_folder.form_of(file.name());
  return place.source_use == SourceUse::in_skipped_folder && form != SourceFolder::FileForm::none &&
         form != SourceFolder::FileForm::python;
}

/// Whether the folder has an API library that lies outside the folders where packages keep theirs.
bool has_lone_library(const Member& member, const Folder& folder, const Place& place) {
  // A graph library lies in `op_graph/lib/<os>/<cpu>`, four folders below its package. Any less
  // deep, that package would lie outside the tree that is walked, so the library counts as lone.
  constexpr std::size_t kGraphLibraryDepth = 4;
  return folder.find(kApiLibraryName) != nullptr && !is_api_library_folder(member.path) &&
         !(place.depth >= kGraphLibraryDepth && is_graph_library_folder(member.path));
}

/// A saved container image is refused, since its layers do not show what is in the final image.
UnreadInput unread_image(const Member& top, const Place& place, const std::string& path) {
  if (!place.is_directly_in_path) {
    const InputError failure(code::kBadFormat, "it is a saved container image",
                             "Run the tool in it, or --exclude it.");
    return {failure.to_gap(path_of(top)), failure.to_gap(path_of(top), Unread::side_file)};
  }
  return {
      diagnose(code::kImageAsPath, "This is a saved container image, whose layers are no packages")
          .naming(path)
          .with_fix("Load it, and run the static tool in it: docker run --rm -v "
                    "\"$PWD/optype_collector:/oc:ro\" "
                    "--entrypoint /oc IMAGE --detect-conflicts all --python auto")};
}

}  // namespace

Diagnostic bad_candidate(const InputError& failure, const std::string& path) {
  return diagnose(code::kBadCandidate, "Bad candidate").naming(path).because(failure);
}

void TreeWalk::walk_folder(const Member& folder) {
  Place place = place_in_folder(folder.path);
  place.is_at_top = place.is_directly_in_path = !options_.folders_only;
  walk_tree({{folder, place}});
}

void TreeWalk::walk_archive(const Member& file, Packing packing, Place place, ArchiveRole role) {
  if (place.archive_depth() == kMaxArchiveDepth)
    throw count_limit("archives inside each other", kMaxArchiveDepth);
  if (!file.archive) sightings.files_read.push_back(file.path);
  if (!locale_) locale_.emplace();
  std::vector<std::string> containers = location_of(file).containers;
  containers.push_back(file.path);
  const auto archive =
      std::make_shared<Archive>(open(file), packing, std::move(containers), budget_);

  place.identity = identity_of(id_of(file), place);
  place.is_in_installer = place.is_in_installer || packing == Packing::installer;
  place.trees.all.push_back(archive->number());
  place.depth = 0;
  place.is_at_top = true;
  place.is_directly_in_path = role == ArchiveRole::path;
  const Member top = top_folder_of(root_of(archive));
  // The walk starts inside the folder that wraps the archive's content, so `visit` never sees its
  // name, which may matter, as `op_host` does.
  if (!top.path.empty()) place.source_folder = place.source_folder.child(top.name());
  if (role == ArchiveRole::path) excludes.set_top_folder(top.path);
  walk_tree({{top, place}});
  archive->release_handles();
}

void TreeWalk::walk_tree(const std::vector<Placed>& roots) {
  Pending pending;
  for (const auto& [root, place] : roots) enter(root, place, pending);
  for (; !pending.links.empty(); pending.links.pop_front())
    visit(pending.links.front().member, pending.links.front().place, pending);
  pending.reads.run();
}

/// Lists a folder, notes what it is, and visits its members. `place` describes where those lie.
void TreeWalk::enter(const Member& member, Place place, Pending& pending) {
  if (place.depth > kMaxFolderDepth)
    throw OverBudget(count_limit("folders in a path", kMaxFolderDepth));
  Folder folder;
  try {
    auto known = pending.listings.extract(member.path);
    folder = known ? std::move(known.mapped()) : list(member);
  } catch (const InputError& failure) {
    // A PATH that cannot be listed is an error, and a deeper folder only a gap. With
    // `folders_only`, the top folder is no PATH.
    const bool is_path = place.depth == 0 && !options_.folders_only;
    return sightings.unread.push_back(
        {{failure.to_gap(path_of(member), is_path ? Unread::candidate : Unread::declarations)},
         place.trees});
  }
  // A virtual environment is skipped whatever its name is.
  if (can_skip(place) && place.depth > 0 && folder.find("pyvenv.cfg") != nullptr)
    return skip(member, place, pending);
  if (place.depth == 0 && !member.archive) path_id_ = folder.id;
  const bool is_new = visited_.insert(visit_of(member, folder, place)).second;
  if (!is_new) return packages_.note_alias(member, folder.id);
  // The members of an archive were counted when it was indexed.
  if (!member.archive) budget_->add_members(folder.members.size());
  if (!options_.folders_only && is_saved_image(folder))
    return sightings.unread.push_back({unread_image(member, place, excludes.path()), place.trees});
  read_markers(member, folder, place);
  remove_where(folder.members,
               [&](const Member& each) { return each.is_hidden() || excludes(each); });

  const bool is_builtin =
      holds_package(folder) && package_name_of(member) == kBuiltinFolder && !is_in_vendors(member);
  // CANN's own package is no candidate, so only the place of its install is noted.
  if (is_builtin && folder.find("op_impl") != nullptr &&
      file_name(parent_path(member.path)) == "opp") {
    Location home = location_of(member);
    // The package is `<install>/opp/built-in`.
    home.file = parent_path(parent_path(home.file));
    return sightings.installs.push_back({std::move(home), place.trees});
  }
  bool has_lists = false;
  if (!is_builtin && (holds_package(folder) || has_lone_library(member, folder, place))) {
    Package package = read_package(member, folder, pending);
    has_lists = has_operator_lists(package);
    packages_.add_package(member, folder, place, std::move(package));
  }
  visit_members(folder, place, has_lists, pending);
}

TreeWalk::FolderVisit TreeWalk::visit_of(const Member& member, const Folder& folder,
                                         const Place& place) const {
  // A folder that starts a project counts for that project by any way that leads to it. So a link
  // back to it, or to PATH, does not have it walked again for the project around the link.
  const bool starts_project = folder.id == path_id_ || folder.find(kProjectFileName) != nullptr ||
                              projects_.is_other_repository(member, folder, place);
  return {folder.id, place.is_skipped(), place.source_use, place.source_folder,
          starts_project ? folder.id : place.project};
}

/// Updates `place` from the files that tell what kind of folder this is, such as `__init__.py`.
void TreeWalk::read_markers(const Member& member, const Folder& folder, Place& place) {
  if (folder.find("__init__.py") != nullptr) place.is_in_python = true;
  if (!place.build_folder && !member.archive && folder.find("CMakeCache.txt") != nullptr)
    place.build_folder = std::make_shared<std::string>(real_path(member.path));
  if (std::vector<Member> records = records_in(folder); !records.empty()) {
    place.is_in_python = true;
    place.records = std::make_shared<std::vector<Member>>(std::move(records));
    leave_source_out(member, SourceUse::in_distribution, place);
  }
  if (!options_.folders_only && place.source_use == SourceUse::counts)
    projects_.read_project_markers(member, folder, place);
}

void TreeWalk::visit_members(const Folder& folder, const Place& place, bool has_lists,
                             Pending& pending) {
  const auto is_installer = [](const Member& each) {
    return each.type == FileType::file && suffix_of(each.name()) == Suffix::installer;
  };
  for (const Member& member : folder.members) {
    // CPack's staging folder holds the installer's content once more.
    if (member.name() == "_CPack_Packages" && any(folder.members, is_installer)) continue;
    // A build copies its kernels' source into `op_impl`, which must not make it a checkout.
    std::optional<Place> in_op_impl;
    if (has_lists && member.name() == "op_impl")
      in_op_impl.emplace(place).source_use = SourceUse::in_op_impl;
    if (member.is_link) {
      // The link may lead into a skipped folder, whose source is then read after all. `sort_out`
      // must not report that folder as skipped.
      if (member.type == FileType::folder && !member.archive &&
          place.source_use == SourceUse::counts && !is_skipped_in_checkout(member.name()))
        sightings.linked.push_back(real_path(member.path));
      pending.links.push_back({member, in_op_impl.value_or(place)});
    } else {
      visit(member, in_op_impl ? *in_op_impl : place, pending);
    }
  }
}

void TreeWalk::visit(const Member& member, const Place& place, Pending& pending) {
  // A broken link that may hide a folder is treated as one, so that the failure to list it becomes
  // a gap.
  if (member.type != FileType::folder &&
      !(member.type == FileType::broken && may_hide_something(member, place)))
    return visit_file(member, place, pending);
  Place inside = place;
  ++inside.depth;
  inside.is_at_top = inside.is_directly_in_path = false;
  inside.source_folder = place.source_folder.child(member.name());
  // A vendor may well be called `test`.
  if (can_skip(place) && is_skipped_in_checkout(member.name()) && !is_in_vendors(member))
    return skip(member, std::move(inside), pending);
  enter(member, std::move(inside), pending);
}

void TreeWalk::visit_file(const Member& file, const Place& place, Pending& pending) {
  if (options_.folders_only) return;
  if (place.source_use == SourceUse::counts) {
    sources_.offer(file, place.source_folder, pending.reads);
  } else if (place.source_use == SourceUse::in_distribution && !place.is_skipped() &&
             lower_suffix(file.name()) == "py") {
    // A distribution's source does not count, but the operators that it defines in Python are
    // shipped, and so they do.
    pending.reads.add_serial(file, [this, file, place](std::string& buffer) {
      read_side_file(file, place, Unread::declarations, sightings, [&] {
        packages_.add_python_operators(file, place,
                                       read_python_operators(read_all(*open(file), buffer)));
      });
    });
  } else if (is_worth_a_note(file, place)) {
    sightings.left_out[place.left_out_index].what.has_source = true;
  }
  // To open every file would be slow, so deeper down only a file with an archive's suffix is tried.
  if (suffix_of(file.name()) != Suffix::other || (place.is_at_top && file.type == FileType::file))
    pending.reads.add_serial(
        file, [this, file, place](std::string& buffer) { try_archive(file, place, buffer); });
}

/// Handles a folder that a checkout skips. Its source never counts, and its packages count only if
/// its tree turns out to be no checkout.
void TreeWalk::skip(const Member& folder, Place place, Pending& pending) {
  leave_source_out(folder, SourceUse::in_skipped_folder, place);
  place.trees.skipping.push_back(place.tree());
  // An archive is open and indexed now, so its folders are walked at once. One on disk can be huge,
  // and waits for `walk_skipped_folders`.
  if (folder.archive) return enter(folder, std::move(place), pending);
  postponed_.push_back({folder, std::move(place)});
}

/// Marks `place` as one whose source does not count, and notes the folder for the report.
void TreeWalk::leave_source_out(const Member& folder, SourceUse reason, Place& place) {
  // If the source is left out already, the folder is noted only if it is the outermost skipped
  // one, since then its packages may be left out too.
  if (place.source_use != SourceUse::counts &&
      (reason != SourceUse::in_skipped_folder || place.is_skipped()))
    return;
  if (place.source_use == SourceUse::counts) {
    place.source_use = reason;
    place.left_out_index = sightings.left_out.size();
  }
  sightings.left_out.push_back({{folder, reason}, place.trees});
}

/// Walks the file if it is an archive, and notes it as unread if it is a broken one.
void TreeWalk::try_archive(const Member& file, const Place& place, std::string& buffer) {
  ArchiveGuess guess = guess_archive(file, buffer);
  try {
    if (guess.packing) {
      const bool is_new = opened_.insert({id_of(file), place.is_skipped()}).second;
      if (is_new) walk_archive(file, *guess.packing, place, ArchiveRole::below_path);
    }
  } catch (const InputError& failure) {
    guess.failure = failure;
  }
  if (!guess.failure) return;
  const std::string path = path_of(file);
  UnreadInput unread{guess.is_installer && place.is_directly_in_path
                         ? bad_candidate(*guess.failure, path)
                         : guess.failure->to_gap(path)};
  // A broken archive in a checkout is usually test data, so it only warns. One that is merely over
  // our limit is whole, and may well hold a package.
  if (!guess.carries_packages && !guess.failure->is(code::kLimit))
    unread.in_checkout = guess.failure->to_gap(path, Unread::side_file);
  sightings.unread.push_back({std::move(unread), place.trees});
}

/// Lists what the folder holds as a package. Its files are read when `pending.reads` runs.
Package TreeWalk::read_package(const Member& member, const Folder& folder, Pending& pending) {
  Package package;
  package.activation.route = Route::candidate;
  pending.listings[member.path] = folder;
  walk_package(member, Area::custom_package,
               {options_.extent, &pending.reads, budget_, std::ref(excludes), /*root_key=*/{},
                &pending.listings},
               package);
  pending.listings.erase(member.path);
  return package;
}

}  // namespace optype_collector::internal
