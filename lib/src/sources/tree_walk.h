#pragma once

#include <deque>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "sources/archive.h"
#include "sources/member.h"
#include "sources/packing.h"
#include "sources/search.h"
#include "sources/source_files.h"

namespace optype_collector::internal {

/// The globs of `--exclude`, which match as those of git do.
struct Excludes {
  std::vector<std::string> globs;
  std::string root;                 ///< PATH
  std::string top_folder;           ///< of the archive that PATH is, if any
  std::set<std::string> used = {};  ///< the globs that have matched, for the report
  std::optional<FileId> base = {};  ///< the folder of `--base`, which is left out by itself

  /// Whether a glob matches the member's path below PATH or, unless it starts with a slash, its
  /// name. In an archive, the path may be given with or without the top folder.
  bool operator()(const Member& member);
};

/// The submodules that a `.gitmodules` above this folder on disk has below it, relative to it.
/// Throws InputError.
std::vector<std::string> submodules_from_above(const std::string& folder);

/// A gap for each of these submodules below `folder` that is missing or empty, unless a checkout
/// leaves it out anyway. Throws OverBudget.
Diagnostics find_missing_submodules(const Member& folder, const std::vector<std::string>& paths,
                                    Excludes& excludes, Budget& budget);

/// Goes through the folders and archives of one PATH. It hands source files to a collector and
/// notes the rest, and leaves whose package is whose to others. It passes over only CPack's staging
/// folder beside an installer. Every member throws OverBudget.
class TreeWalk {
 public:
  TreeWalk(const std::string& path, const SearchOptions& options, std::shared_ptr<Budget> budget,
           SourceCollector& sources)
      : excludes{options.excludes, path, {}, {}, options.base},
        options_(options),
        budget_(std::move(budget)),
        sources_(sources) {}

  void walk_folder(const Member& folder);
  /// Throws InputError.
  void walk_archive(const Member& file, Packing packing, Place place, bool is_path);
  /// The skipped folders on disk can be huge, so they wait until PATH is known to be no checkout.
  void walk_skipped_folders() { walk_tree(std::exchange(postponed_, {})); }

  Excludes excludes;
  Sightings sightings;

 private:
  using Placed = std::pair<Member, Place>;

  /// What waits until the rest of one tree has been walked.
  struct Pending {
    std::deque<Placed> links;  ///< so that a package is found by its own path first
    ReadQueue reads;
    /// Each operator's source has folders such as `op_api`, which a package's walk lists first.
    std::map<std::string, Folder> listings;
  };

  void walk_tree(const std::vector<Placed>& roots);
  void enter(const Member& member, Place place, Pending& pending);
  [[nodiscard]] bool is_own_source_archive(const Member& project_file) const;
  void read_markers(const Member& member, const Folder& folder, Place& place);
  void check_submodules(const Member& folder, const std::vector<std::string>& paths,
                        const Place& place);
  void visit_members(const Folder& folder, const Place& place, bool has_lists, Pending& pending);
  void visit(const Member& member, const Place& place, Pending& pending);
  void visit_file(const Member& file, const Place& place, Pending& pending);
  void skip(const Member& folder, Place place, Pending& pending);
  void turn_source_off(const Member& folder, SourceOff reason, Place& place);
  void try_archive(const Member& file, const Place& place, std::string& buffer);
  bool add_package(const Member& member, const Folder& folder, const Place& place,
                   Pending& pending);
  void add_python_operators(const Member& file, const Place& place, Declarations found);
  void note_alias(const Member& folder, FileId id);
  template <typename Read>
  void read_side_file(const Member& file, const Place& place, Unread what, Read read);

  const SearchOptions& options_;
  std::optional<Utf8Locale> locale_;  ///< libarchive drops a member's name that does not fit it
  std::shared_ptr<Budget> budget_;
  SourceCollector& sources_;
  /// With whether it was under a skipped folder, how its source was read, and for which project.
  std::set<std::tuple<FileId, bool, SourceOff, SourceFolder, FileId>> visited_;
  std::set<std::pair<FileId, bool>> opened_;     ///< archives, with whether they were skipped
  FileId top_ = {};                              ///< PATH
  std::optional<std::string> own_project_file_;  ///< the text of that in PATH
  std::vector<Placed> postponed_;
  std::map<FileId, std::size_t> renamable_;  ///< into the packages that were sighted
  /// Likewise, by the folder with the `RECORD`s and the name of the distribution.
  std::map<std::pair<std::size_t, std::string>, std::size_t> python_packages_;
};

/// The error for a PATH, or an installer directly in it, that cannot be read.
Diagnostic bad_candidate(const InputError& failure, const std::string& path);

/// Adds what counts of a walk of `path` to `result`, whose `source` is set already, and says what
/// was left out. `checkouts` are the trees with source. It reads no file.
void sort_out(Sightings sightings, const std::set<TreeNumber>& checkouts, const std::string& path,
              const std::vector<std::string>& named, SearchResult& result);

}  // namespace optype_collector::internal
