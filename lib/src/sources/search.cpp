#include "sources/search.h"

#include <fmt/format.h>

#include <cerrno>
#include <deque>
#include <map>

#include "formats/prototype_file.h"
#include "sources/archive.h"
#include "sources/borrowed_macros.h"
#include "sources/excludes.h"
#include "sources/package_walk.h"
#include "sources/sort_out.h"
#include "sources/unpacker.h"
#include "sources/utf8_locale.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

Diagnostic bad_candidate(const InputError& failure, const std::string& path) {
  return failure.to_diagnostic(code::kBadCandidate, "Bad candidate", path);
}

Package prototype_package(const std::string& path, std::string_view text) {
  try {
    return proposal_package(file_stem(path), path, read_prototype_file(text));
  } catch (const InputError& failure) {
    throw InputError(
        code::kBadFormat,
        fmt::format("it is no installer, archive or source file, and as a prototype file: {}",
                    failure.what()));
  }
}

bool has_member(const Folder& folder, std::string_view name) {
  return any(folder.members, [&](const Member& each) { return each.name() == name; });
}

bool is_in_vendors(const Member& member) {
  return file_name(parent_path(member.path)) == "vendors";
}

/// The one folder that an archive wraps all its content in, or else its root.
Member top_folder_of(const Member& root) {
  Folder top = list(root);
  remove_where(top.members, [](const Member& each) { return each.is_hidden(); });
  if (top.members.size() != 1) return root;
  const Member& sole = top.members.front();
  const bool is_wrapper = sole.type == FileType::folder && !is_package_marker(sole.name()) &&
                          !ends_with(sole.name(), ".dist-info");
  return is_wrapper ? sole : root;
}

/// A compressed log or data file is not an archive, and need not be reported as a broken one.
bool may_hold_archive(Bytes& bytes, Packing packing) {
  if (packing != Packing::gzip && packing != Packing::compressed) return true;
  std::string start(kSniffBytes, '\0');
  start.resize(unpacked_stream(bytes, packing)(start.data(), start.size()));
  return sniff(start).has_value();
}

/// Whether a link that cannot be followed may stand for a folder that matters.
bool may_hide_something(const Member& link, const Place& place) {
  const bool is_denied = !link.archive && file_status(link.path).error_number == EACCES;
  const bool is_vendor =
      link.name() == "vendors" || (is_in_vendors(link) && link.name() != "config.ini");
  return is_denied || is_vendor || place.source_folder.child(link.name()).leads_to_descriptions();
}

std::string identity_of(FileId id, const Place& place) {
  return fmt::format("{}/{}", place.archives() == 0 ? std::to_string(id.first) : place.identity,
                     id.second);
}

/// How much of a package's folder is the product of a build. Source folders are also called
/// `op_api` or `op_proto`, and only a build has lists or libraries.
enum class Built { nothing, marker_folders, everything };

Built built_part_of(const Package& package) {
  if (!package.soc_folders.empty() || any(package.files, is_operator_list))
    return Built::everything;
  return package.facts.libraries.empty() ? Built::nothing : Built::marker_folders;
}

/// What waits until the rest of one tree has been walked.
struct Pending {
  std::deque<std::pair<Member, Place>> links;  ///< so that a package is found by its own path first
  ReadQueue reads;
};

class Search {
 public:
  Search(std::string path, const SearchOptions& options)
      : path_(std::move(path)),
        options_(options),
        budget_(std::make_shared<Budget>(options.limits)),
        sources_(budget_) {}

  /// Throws InputError if PATH itself cannot be read, or OverBudget.
  SearchResult run(std::set<FileId>& taken_sources) {
    const Member root = disk_member(path_);
    if (root.type == FileType::folder) {
      Place place = place_in_folder(path_);
      place.is_at_top = place.is_in_path = true;
      source_name_ = folder_name(path_);
      walk_tree({{root, place}});
    } else {
      search_file(root);
    }
    const std::set<TreeNumber> checkouts =
        options_.folders_only ? std::set<TreeNumber>{0} : sources_.find_checkouts();
    find_wrapped_definitions();
    if (checkouts.count(0) == 0) walk_tree(std::exchange(postponed_, {}));
    result_.source = sources_.finish(source_name_, path_, taken_sources, result_.diagnostics);
    if (!met_.packages.empty() && is_below_python_marker(path_)) {
      for (MetPackage& each : met_.packages) each.found.package.replaces_namesake = false;
    }
    sort_out(std::move(met_), checkouts, result_);
    return std::move(result_);
  }

 private:
  void search_file(const Member& file) {
    const std::unique_ptr<Bytes> bytes = open(file);
    if (bytes->size() == 0) throw InputError(code::kBadFormat, "the file is empty");
    std::string text;
    bytes->read_into(text, 0, kSniffBytes);
    const std::optional<Packing> packing = sniff(text);
    ReadQueue reads;
    if (!packing &&
        sources_.offer(file, place_in_folder(parent_path(path_)).source_folder, reads)) {
      source_name_ = folder_name(parent_path(path_));
      return reads.run();
    }
    source_name_ = file_stem(path_);
    if (packing || contains(text, '\0'))
      return walk_archive(file, packing.value_or(Packing::tar), {}, true);
    result_.proposal = prototype_package(path_, read_all(*bytes, text));
  }

  void find_wrapped_definitions() {
    if (!sources_.has_files()) return;
    sources_.find_wrapped_definitions(wrappers_in_headers(
        std::move(lending_), [this](const Member& each) { return excludes(each); }));
  }

  void walk_tree(const std::vector<std::pair<Member, Place>>& roots) {
    Pending pending;
    for (const auto& [root, place] : roots) enter(root, place, pending);
    for (; !pending.links.empty(); pending.links.pop_front()) {
      visit(pending.links.front().first, pending.links.front().second, pending);
    }
    pending.reads.run();
  }

  /// `place` is that of the folder's content.
  void enter(const Member& member, Place place, Pending& pending) {
    if (place.folders > kMaxFolderDepth)
      throw OverBudget(count_limit("folders in a path", kMaxFolderDepth));
    Folder folder;
    try {
      folder = list(member);
    } catch (const InputError& failure) {
      const Diagnostic gap = failure.to_gap(path_of(location_of(member)));
      return met_.gaps.push_back({place.folders == 0 ? as_error(gap) : gap, place.standing});
    }
    if (can_skip(place) && place.folders > 0 && has_member(folder, "pyvenv.cfg"))
      return skip(member, place, pending);
    if (!visited_.emplace(folder.id, place.is_skipped()).second)
      return note_alias(member, folder.id);
    if (!member.archive) budget_->add_members(folder.members.size());
    remove_where(folder.members,
                 [&](const Member& each) { return each.is_hidden() || excludes(each); });
    note_python_markers(folder, place);

    if (holds_package(folder) && package_name_of(member) == kBuiltinFolder) return;
    const bool has_loose_library =
        !ends_with("/" + member.path, "/op_api/lib") && has_member(folder, kApiLibraryName);
    const Built built = holds_package(folder) || has_loose_library
                            ? add_package(member, folder, place, pending)
                            : Built::nothing;
    visit_members(folder, place, built, pending);
  }

  void visit_members(const Folder& folder, const Place& place, Built built, Pending& pending) {
    const bool has_installer = any(folder.members, [](const Member& each) {
      return each.type == FileType::file && suffix_of(each.name()) == Suffix::installer;
    });
    for (const Member& member : folder.members) {
      // CPack's staging folder holds the installer's content once more.
      if (has_installer && member.name() == "_CPack_Packages") continue;
      std::optional<Place> in_package;
      if (built == Built::everything && member.name() == "op_impl")
        in_package.emplace(place).may_hold_source = false;
      if (member.is_link) {
        pending.links.emplace_back(member, in_package.value_or(place));
      } else {
        visit(member, in_package ? *in_package : place, pending);
      }
    }
  }

  void visit(const Member& member, const Place& place, Pending& pending) {
    const std::string_view name = member.name();
    if (member.type == FileType::folder ||
        (member.type == FileType::broken && may_hide_something(member, place))) {
      Place inside = place;
      ++inside.folders;
      inside.is_at_top = inside.is_in_path = false;
      inside.source_folder = place.source_folder.child(name);
      // A vendor may well be called `test`.
      if (can_skip(place) && is_skipped_in_checkout(name) && !is_in_vendors(member))
        return skip(member, inside, pending);
      return enter(member, std::move(inside), pending);
    }
    if (options_.folders_only) return;
    if (place.may_hold_source) sources_.offer(member, place.source_folder, pending.reads);
    if (suffix_of(name) != Suffix::other || (place.is_at_top && member.type == FileType::file)) {
      pending.reads.add_serial(member, [this, member, place](std::string& buffer) {
        try_archive(member, place, buffer);
      });
    }
  }

  static bool can_skip(const Place& place) {
    return !contains(place.standing.skipped_in, place.tree());
  }

  /// The folder counts only if its tree turns out not to be a checkout. On disk it can be huge, so
  /// it waits until that is known. In an archive it is walked now, and sorted out later.
  void skip(const Member& folder, Place place, Pending& pending) {
    if (!place.is_skipped()) {
      met_.skipped_folders.push_back({std::string(folder.name()), place.standing});
      if (may_lend_headers(folder.name())) lending_.push_back(folder);
    }
    place.standing.skipped_in.push_back(place.tree());
    place.may_hold_source = false;
    if (folder.archive) return enter(folder, std::move(place), pending);
    postponed_.emplace_back(folder, std::move(place));
  }

  void try_archive(const Member& file, const Place& place, std::string& buffer) {
    const Suffix suffix = suffix_of(file.name());
    bool is_installer = suffix == Suffix::installer;
    try {
      const std::unique_ptr<Bytes> bytes = open(file);
      bytes->read_into(buffer, 0, kSniffBytes);
      const std::optional<Packing> packing = sniff(buffer);
      is_installer = is_installer || packing == Packing::installer;
      if (suffix < Suffix::archive && !(packing && may_hold_archive(*bytes, *packing))) return;
      if (!packing && !contains(buffer, '\0')) {
        throw InputError(code::kBadFormat, "it is text, and no installer or archive",
                         "If it is a Git LFS pointer, run git lfs pull. Otherwise --exclude it.");
      }
      if (visited_.emplace(id_of(file), place.is_skipped()).second)
        walk_archive(file, packing.value_or(Packing::tar), place, false);
    } catch (const InputError& failure) {
      const std::string path = path_of(location_of(file));
      const Diagnostic gap =
          is_installer && place.is_in_path ? bad_candidate(failure, path) : failure.to_gap(path);
      // An archive that is only past our own limit is whole, and may well hold a package.
      met_.gaps.push_back({gap, place.standing, !is_installer && !has_code(gap, code::kLimit)});
    }
  }

  /// Throws InputError.
  void walk_archive(const Member& file, Packing packing, Place place, bool is_path) {
    if (place.archives() == kMaxArchiveDepth)
      throw count_limit("archives inside each other", kMaxArchiveDepth);
    if (!file.archive) result_.archives.push_back(file.path);
    if (!locale_) locale_.emplace();
    std::vector<std::string> containers = location_of(file).containers;
    containers.push_back(file.path);
    const auto archive =
        std::make_shared<Archive>(open(file), packing, std::move(containers), budget_);

    place.identity = identity_of(id_of(file), place);
    place.installer_folder.reset();
    if (packing == Packing::installer) place.installer_folder = id_of_parent(file);
    place.standing.trees.push_back(archive->number());
    place.folders = 0;
    place.is_at_top = true;
    place.is_in_path = is_path;
    const Member top = top_folder_of(root_of(archive));
    if (!top.path.empty()) place.source_folder = place.source_folder.child(top.name());
    if (is_path) top_folder_ = top.path;
    walk_tree({{top, place}});
    archive->release_handles();
  }

  Built add_package(const Member& member, const Folder& folder, const Place& place,
                    Pending& pending) {
    Package package;
    WalkOptions walk{options_.extent, &pending.reads, budget_};
    if (!options_.excludes.empty())
      walk.excludes = [this](const Member& each) { return excludes(each); };
    walk_package(member, Area::custom_package, walk, package);
    const Built built = built_part_of(package);
    if (built == Built::nothing && package.files.empty() && package.gaps.empty() &&
        package.stray_lists.empty())
      return built;

    identify_package(member, folder.id, package);
    package.origin.distribution = place.distribution;
    package.replaces_namesake = !place.is_in_python;
    const bool is_loose =
        !any(package.files, is_operator_list) && has_member(folder, kApiLibraryName);
    const bool is_in_build_folder = member.name() == "op_host" || has_member(folder, "CMakeFiles");
    if (!is_in_vendors(member)) renamable_[folder.id] = met_.packages.size();
    met_.packages.push_back({{std::move(package), identity_of(folder.id, place), place.tree(),
                              place.installer_folder, place.archives() == 1},
                             place.standing,
                             is_loose,
                             is_in_build_folder});
    return is_loose ? Built::nothing : built;
  }

  /// A package that can be reached as `vendors/NAME` is installed under that name.
  void note_alias(const Member& folder, FileId id) {
    const auto package = renamable_.find(id);
    if (package == renamable_.end() || !is_in_vendors(folder)) return;
    met_.packages[package->second].found.package.name = folder.name();
    renamable_.erase(package);
  }

  [[nodiscard]] bool excludes(const Member& member) const {
    return is_excluded(member, options_.excludes, member.archive ? top_folder_ : path_);
  }

  std::string path_;
  const SearchOptions& options_;
  std::optional<Utf8Locale> locale_;  ///< libarchive drops a member's name that does not fit it
  std::shared_ptr<Budget> budget_;
  SourceCollector sources_;
  std::string source_name_;
  std::string top_folder_;                     ///< of the archive that PATH is
  std::set<std::pair<FileId, bool>> visited_;  ///< with whether it was under a skipped folder
  std::vector<std::pair<Member, Place>> postponed_;
  std::vector<Member> lending_;  ///< skipped folders whose macros the source may use
  Met met_;
  std::map<FileId, std::size_t> renamable_;  ///< into `met_.packages`
  SearchResult result_;
};

}  // namespace

SearchResult search_path(const std::string& path, const SearchOptions& options,
                         std::set<FileId>& taken_sources) {
  SearchResult failed;
  try {
    return Search(path, options).run(taken_sources);
  } catch (const InputError& failure) {
    Diagnostic& error = failed.diagnostics.emplace_back(bad_candidate(failure, path));
    if (is_identifier(path) && file_status(path).type == FileType::missing)
      error.fix = "With --check, a SoC goes after --soc, and an operator's name after --name.";
  } catch (const OverBudget& over) {
    failed.diagnostics.push_back(bad_candidate(over.cause, path));
  }
  return failed;
}

}  // namespace optype_collector::internal
