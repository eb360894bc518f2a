#include "sources/search.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <deque>
#include <map>

#include "formats/prototype_file.h"
#include "sources/archive.h"
#include "sources/package_walk.h"
#include "sources/place.h"
#include "sources/unpacker.h"
#include "sources/utf8_locale.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

Diagnostic bad_candidate(const InputError& failure, const std::string& path) {
  return failure.to_diagnostic(code::kBadCandidate, "Bad candidate", path);
}

bool matches_glob(std::string glob, const std::string& text) {
  glob = tidy_path(glob);
  // `*` stops at a slash, as in a shell; `**` does not.
  return ::fnmatch(glob.c_str(), text.c_str(),
                   glob.find("**") == std::string::npos ? FNM_PATHNAME : 0) == 0;
}

/// The one folder that an archive wraps all its content in, if it does.
const Member* sole_top_folder(const Folder& root) {
  const Member* sole = nullptr;
  for (const Member& member : root.members) {
    if (member.is_hidden()) continue;
    if (sole != nullptr || member.type != FileType::folder) return nullptr;
    sole = &member;
  }
  return sole;
}

/// A compressed log or data file is no archive, and need not be reported as a broken one.
bool may_hold_archive(Bytes& bytes, Packing packing) {
  if (packing != Packing::gzip && packing != Packing::compressed) return true;
  std::string start(kSniffBytes, '\0');
  start.resize(unpacked_stream(bytes, packing)(start.data(), start.size()));
  return sniff(start).has_value();
}

/// Source folders are also called `op_api` or `op_proto`; only a build has lists or libraries.
bool is_surely_built(const Package& package) {
  return !package.soc_folders.empty() || !package.facts.libraries.empty() ||
         any(package.files, [](const DeclaringFile& file) {
           return file.kind != Kind::prototype && file.kind != Kind::aclnn;
         });
}

bool may_give_names(const Package& package) {
  return !package.soc_folders.empty() || any(package.files, may_declare) ||
         any(package.gaps,
             [](const Gap& gap) { return !has_code(gap.diagnostic, code::kLibraryUnreadable); });
}

struct FoundSoFar {
  Found found;
  bool is_skipped = false;
  bool is_loose_library = false;  ///< a `libcust_opapi.so` outside any `op_api/lib`
};

struct Trouble {
  Diagnostic diagnostic;
  bool is_skipped = false;
  bool is_excused_in_checkout = false;
};

/// The members of one folder tree or archive that wait until the rest of it has been walked.
struct Tree {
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
      result_name_ = folder_name(path_);
      walk_tree({{root, place}});
    } else {
      search_file(root);
    }
    result_.source = sources_.finish(taken_sources, result_.diagnostics);
    const bool is_checkout = result_.source || options_.folders_only;
    if (!is_checkout) walk_tree(std::exchange(postponed_, {}));
    finish(is_checkout);
    return std::move(result_);
  }

 private:
  void search_file(const Member& file) {
    const std::unique_ptr<Bytes> bytes = open(file);
    if (bytes->size() == 0) throw InputError(code::kBadFormat, "the file is empty");
    std::string text;
    bytes->read_into(text, 0, kSniffBytes);
    const std::optional<Packing> packing = sniff(text);
    const Place place = place_in_folder(parent_path(path_));
    ReadQueue reads;
    if (!packing && sources_.offer(file, place.source_folder, reads)) {
      result_name_ = folder_name(parent_path(path_));
      return reads.run();
    }
    result_name_ = file_stem(path_);
    // The oldest tars have no magic number, but they do have NUL bytes.
    if (packing || contains(text, '\0')) {
      return walk_archive(file, packing.value_or(Packing::tar), {}, true);
    }
    result_.proposal = prototype_package(read_all(*bytes, text));
  }

  [[nodiscard]] Package prototype_package(std::string_view text) const {
    Declarations names;
    try {
      names = read_prototype_file(text);
    } catch (const InputError& failure) {
      throw InputError(
          code::kBadFormat,
          fmt::format("it is no installer, archive or source file, and as a prototype file: {}",
                      failure.what()));
    }
    return proposal_package(result_name_, path_, std::move(names));
  }

  void walk_tree(std::vector<std::pair<Member, Place>> roots) {
    Tree tree;
    for (const auto& [root, place] : roots) enter(root, place, tree);
    for (; !tree.links.empty(); tree.links.pop_front()) {
      visit(tree.links.front().first, tree.links.front().second, tree);
    }
    tree.reads.run();
  }

  /// `place` is that of the folder's content.
  void enter(const Member& member, Place place, Tree& tree) {
    if (place.folders > kMaxFolderDepth)
      throw OverBudget{count_limit("folders in a path", kMaxFolderDepth)};
    Folder folder;
    try {
      folder = list(member);
    } catch (const InputError& failure) {
      const Diagnostic gap = failure.to_gap(path_of(location_of(member)));
      return troubles_.push_back({place.folders == 0 ? as_error(gap) : gap, place.is_skipped});
    }
    const auto is_venv_marker = [](const Member& each) { return each.name() == "pyvenv.cfg"; };
    if (!place.is_skipped && !place.is_in_path && any(folder.members, is_venv_marker)) {
      return skip(member, place, tree);
    }
    if (!visited_.emplace(folder.id, place.is_skipped).second) return note_alias(member, folder.id);
    if (!member.archive) budget_->add_members(folder.members.size());
    remove_where(folder.members,
                 [&](const Member& each) { return each.is_hidden() || is_excluded(each); });
    note_python_markers(folder, place);

    const bool has_marker = any(folder.members, [](const Member& each) {
      return may_be_folder(each.type) && is_package_marker(each.name());
    });
    if (has_marker && name_of_folder(member) == "built-in") return;
    const bool has_loose_library =
        !ends_with("/" + member.path, "/op_api/lib") &&
        any(folder.members, [](const Member& each) { return each.name() == kApiLibraryName; });
    const bool is_built = (has_marker || has_loose_library) &&
                          add_package(member, folder.id, place, !has_marker, tree);
    visit_members(folder, place, is_built, tree);
  }

  void visit_members(const Folder& folder, const Place& place, bool is_built, Tree& tree) {
    const bool has_installer = any(folder.members, [](const Member& each) {
      return each.type == FileType::file && suffix_of(each.name()) == Suffix::installer;
    });
    for (const Member& member : folder.members) {
      // CPack's staging folder holds the installer's content once more.
      if (has_installer && member.name() == "_CPack_Packages") continue;
      std::optional<Place> in_package;
      if (is_built && is_package_marker(member.name()))
        in_package.emplace(place).hides_source = true;
      if (member.is_link) {
        tree.links.emplace_back(member, in_package.value_or(place));
      } else {
        visit(member, in_package ? *in_package : place, tree);
      }
    }
  }

  void visit(const Member& member, const Place& place, Tree& tree) {
    const std::string_view name = member.name();
    const bool may_be_vendor =
        name == "vendors" ||
        (file_name(parent_path(member.path)) == "vendors" && name != "config.ini");
    if (member.type == FileType::folder || (member.type == FileType::broken && may_be_vendor)) {
      Place inside = place;
      ++inside.folders;
      inside.is_at_top = inside.is_in_path = false;
      inside.source_folder = place.source_folder.child(name);
      if (!place.is_skipped && is_skipped_in_checkout(name)) return skip(member, inside, tree);
      return enter(member, std::move(inside), tree);
    }
    if (options_.folders_only) return;
    if (!place.is_skipped && !place.hides_source && !is_api_header(member)) {
      sources_.offer(member, place.source_folder, tree.reads);
    }
    if (suffix_of(name) != Suffix::other || (place.is_at_top && member.type == FileType::file)) {
      tree.reads.add_serial(member, [this, member, place](std::string& buffer) {
        try_archive(member, place, buffer);
      });
    }
  }

  /// A simple project's header can define a function, and is still no checkout.
  static bool is_api_header(const Member& file) {
    const std::size_t at = file.path.rfind("op_api/include/");
    return at != std::string::npos && (at == 0 || file.path[at - 1] == '/') &&
           starts_with(lower_suffix(file.path), "h");
  }

  /// Whether the folder counts is known only at the end. On disk it can be huge, so it waits until
  /// then. An archive will be closed by then, so its findings are marked instead.
  void skip(const Member& folder, Place place, Tree& tree) {
    skipped_names_.emplace_back(folder.name());
    place.is_skipped = true;
    if (folder.archive) return enter(folder, std::move(place), tree);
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
      if (visited_.emplace(id_of(file), place.is_skipped).second) {
        walk_archive(file, packing.value_or(Packing::tar), place, false);
      }
    } catch (const InputError& failure) {
      const std::string path = path_of(location_of(file));
      troubles_.push_back(
          {is_installer && place.is_in_path ? bad_candidate(failure, path) : failure.to_gap(path),
           place.is_skipped, !is_installer});
    }
  }

  /// Throws InputError.
  void walk_archive(const Member& file, Packing packing, Place place, bool is_path) {
    if (place.archives == kMaxArchiveDepth)
      throw count_limit("archives inside each other", kMaxArchiveDepth);
    if (!file.archive) result_.archives.push_back(file.path);
    if (!locale_) locale_.emplace();
    std::vector<std::string> containers = location_of(file).containers;
    containers.push_back(file.path);
    const auto archive =
        std::make_shared<Archive>(open(file), packing, std::move(containers), budget_);

    place.identity = identity_of(id_of(file), place);
    place.installer_folder.reset();
    if (packing == Packing::installer) {
      place.installer_folder = file.archive
                                   ? FileId(id_of(file).first, file.archive->node(file.node).parent)
                                   : file_status(parent_path(file.path)).id;
    }
    ++place.archives;
    place.folders = 0;
    place.is_at_top = true;
    place.is_in_path = is_path;
    Member root = root_of(archive);
    const Folder top = list(root);
    const Member* sole = sole_top_folder(top);
    if (sole != nullptr && !is_package_marker(sole->name()) &&
        !ends_with(sole->name(), ".dist-info")) {
      root = *sole;
      place.source_folder = place.source_folder.child(root.name());
      if (is_path) top_folder_ = root.path;
    }
    walk_tree({{root, place}});
    archive->rest();
  }

  /// Returns whether it is surely a build, so that the C++ in it is no source.
  bool add_package(const Member& folder, FileId id, const Place& place, bool is_loose_library,
                   Tree& tree) {
    Package package;
    WalkOptions walk{options_.extent, &tree.reads, budget_};
    if (!options_.excludes.empty())
      walk.excludes = [this](const Member& each) { return is_excluded(each); };
    walk_package(folder, Area::custom_package, walk, package);
    const bool is_built = is_surely_built(package);
    if (!is_built && package.files.empty() && package.gaps.empty()) return false;

    package.name = name_of_folder(folder);
    package.path = path_of(location_of(folder));
    package.origin.distribution = place.distribution;
    package.replaces_namesake = !place.is_in_python;
    if (!folder.archive) {
      package.id = id;
      package.real_name = file_name(real_path(folder.path));
    }
    if (file_name(parent_path(folder.path)) != "vendors") renamable_[id] = found_.size();
    const std::uint64_t tree_number = folder.archive ? folder.archive->number() : 0;
    found_.push_back({{std::move(package), identity_of(id, place), tree_number,
                       place.installer_folder, place.archives == 1},
                      place.is_skipped,
                      is_loose_library});
    return is_built;
  }

  /// A package that can be reached as `vendors/NAME` is installed under that name.
  void note_alias(const Member& folder, FileId id) {
    const auto package = renamable_.find(id);
    if (package == renamable_.end() || file_name(parent_path(folder.path)) != "vendors") return;
    found_[package->second].found.package.name = folder.name();
    renamable_.erase(package);
  }

  static std::string name_of_folder(const Member& folder) {
    if (!folder.archive) return folder_name(folder.path);
    const bool is_named = !folder.path.empty() && folder.name() != "..";
    return is_named ? std::string(folder.name()) : file_stem(folder.archive->containers().back());
  }

  static std::string identity_of(FileId id, const Place& place) {
    return fmt::format("{}/{}", place.archives == 0 ? std::to_string(id.first) : place.identity,
                       id.second);
  }

  [[nodiscard]] bool is_excluded(const Member& member) const {
    if (options_.excludes.empty()) return false;
    const std::string& root = member.archive ? top_folder_ : path_;
    const std::string prefix = child_path(root, "");
    const std::string below =
        starts_with(member.path, prefix) ? member.path.substr(prefix.size()) : member.path;
    return any(options_.excludes, [&](const std::string& glob) {
      return matches_glob(glob, std::string(member.name())) || matches_glob(glob, below) ||
             (member.archive && matches_glob(glob, member.path));
    });
  }

  void finish(bool is_checkout) {
    for (Trouble& trouble : troubles_) {
      if (is_checkout && trouble.is_skipped) continue;
      const bool is_excused = is_checkout && trouble.is_excused_in_checkout;
      result_.diagnostics.push_back(is_excused ? as_note(trouble.diagnostic) : trouble.diagnostic);
    }
    remove_where(found_, [&](const FoundSoFar& each) { return is_checkout && each.is_skipped; });
    keep_real_packages();
    if (!result_.source) return;
    result_.source->name = result_name_;
    result_.source->path = path_;
    limit_declarations(*result_.source);
    sort_unique(skipped_names_);
    if (skipped_names_.empty()) return;
    result_.diagnostics.push_back(
        diagnostic(code::kFoldersSkipped,
                   fmt::format("In {}, folders with these names were skipped: {}", result_name_,
                               join(skipped_names_)),
                   path_, "To check one of them, name it as a PATH."));
  }

  void keep_real_packages() {
    std::vector<std::string> packaged_apis;
    for (FoundSoFar& each : found_) {
      settle_package(each.found.package);
      if (!each.is_loose_library) append(packaged_apis, apis_of(each.found.package));
    }
    sort_unique(packaged_apis);
    const bool is_in_python = !found_.empty() && is_below_python_marker(path_);
    for (FoundSoFar& each : found_) {
      Package& package = each.found.package;
      if (is_in_python) package.replaces_namesake = false;
      if (!may_give_names(package)) {
        add(result_.diagnostics, nameless(package));
        // A build folder keeps a copy of the library that it packaged.
      } else if (!each.is_loose_library || !difference(apis_of(package), packaged_apis).empty()) {
        result_.built.push_back(std::move(each.found));
      }
    }
    std::stable_sort(result_.built.begin(), result_.built.end(),
                     [](const Found& left, const Found& right) {
                       return left.package.path < right.package.path;
                     });
  }

  static std::optional<Diagnostic> nameless(const Package& package) {
    if (package.facts.libraries.empty()) return std::nullopt;
    const std::string cause =
        package.gaps.empty() ? "" : ". " + package.gaps.front().diagnostic.message;
    return diagnostic(
        code::kPackageWithoutNames,
        "A package has libraries, but gives no name to check: " + package.path + cause,
        package.path, "Check the whole package, with its lists and headers, or --exclude it.");
  }

  std::string path_;
  const SearchOptions& options_;
  std::optional<Utf8Locale> locale_;  ///< libarchive drops a member's name that does not fit it
  std::shared_ptr<Budget> budget_;
  SourceCollector sources_;
  std::string result_name_;
  std::string top_folder_;  ///< of the archive that PATH is
  std::set<std::pair<FileId, bool>> visited_;
  std::vector<std::pair<Member, Place>> postponed_;
  std::vector<std::string> skipped_names_;
  std::vector<FoundSoFar> found_;
  std::map<FileId, std::size_t> renamable_;  ///< into `found_`
  std::vector<Trouble> troubles_;
  SearchResult result_;
};

}  // namespace

SearchResult search_path(const std::string& path, const SearchOptions& options,
                         std::set<FileId>& taken_sources) {
  SearchResult failed;
  try {
    return Search(path, options).run(taken_sources);
  } catch (const InputError& failure) {
    failed.diagnostics.push_back(bad_candidate(failure, path));
  } catch (const OverBudget& over) {
    failed.diagnostics.push_back(bad_candidate(over.cause, path));
  }
  return failed;
}

}  // namespace optype_collector::internal
