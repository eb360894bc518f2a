#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "archives/packing.h"
#include "archives/utf8_locale.h"
#include "cann/source_layout.h"
#include "checkout/absent_parts.h"
#include "checkout/excludes.h"
#include "checkout/source_files.h"
#include "files/budget.h"
#include "model/declarations.h"
#include "model/diagnostics.h"
#include "model/package.h"
#include "optype_collector/diagnostic.h"
#include "search/search.h"
#include "sources/member.h"
#include "sources/place.h"
#include "sources/read_queue.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Goes through the folders and archives of one PATH. It hands source files to a collector and
/// notes the rest, and leaves whose package is whose to others. It passes over only CPack's staging
/// folder beside an installer. Every member throws OverBudget.
class TreeWalk {
 public:
  TreeWalk(const std::string& path, const SearchOptions& options, std::shared_ptr<Budget> budget,
           SourceCollector& sources)
      : excludes(options.excludes, path),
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
  void note_absent_parts(const Member& member, const Folder& folder, const Place& place);
  void add_submodules(const Member& folder, const std::vector<std::string>& paths,
                      SubmodulesBy named_by, const Place& place);
  [[nodiscard]] bool is_other_repository(const Member& member, const Folder& folder,
                                         const Place& place) const;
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
  std::set<std::string> submodules_;         ///< by their paths
  std::map<FileId, std::size_t> renamable_;  ///< into the packages that were sighted
  /// Likewise, by the folder with the `RECORD`s and the name of the distribution.
  std::map<std::pair<std::size_t, std::string>, std::size_t> python_packages_;
};

/// The error for a PATH, or an installer directly in it, that cannot be read.
Diagnostic bad_candidate(const InputError& failure, const std::string& path);

}  // namespace optype_collector::internal
