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
#include "checkout/excludes.h"
#include "checkout/source_files.h"
#include "files/budget.h"
#include "model/diagnostics.h"
#include "model/package.h"
#include "optype_collector/diagnostic.h"
#include "search/package_recorder.h"
#include "search/project_finder.h"
#include "search/search.h"
#include "sources/member.h"
#include "sources/place.h"
#include "sources/read_queue.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Whether the user named an archive as PATH, or the walk came upon it.
enum class ArchiveRole { path, below_path };

/// Goes through the folders and archives of one PATH. It hands source files to a collector, and
/// notes all else in `sightings`. What counts is decided afterwards, by `sort_out`. Every function
/// may throw OverBudget.
class TreeWalk {
 public:
  TreeWalk(const std::string& path, const SearchOptions& options, std::shared_ptr<Budget> budget,
           SourceCollector& sources)
      : excludes(options.excludes, path),
        options_(options),
        budget_(std::move(budget)),
        sources_(sources),
        projects_(sightings, excludes, *budget_),
        packages_(sightings, *budget_) {}

  /// Walks a PATH that is a folder.
  void walk_folder(const Member& folder);
  /// `place` is where the file lies. Throws InputError if the archive cannot be read.
  void walk_archive(const Member& file, Packing packing, Place place, ArchiveRole role);
  /// Walks the folders on disk that a checkout skips, such as `build`. They can be huge, so they
  /// are put off, and this is called only once PATH has proved to be no checkout.
  void walk_skipped_folders() { walk_tree(std::exchange(postponed_, {})); }

  Excludes excludes;
  Sightings sightings;

 private:
  struct Placed {
    Member member;
    Place place;
  };

  /// A folder, with all that decides how it is read. Links can lead to one folder in several ways,
  /// such as the lists of two SoCs, and it is walked once for each way that differs in these.
  struct FolderVisit {
    FileId folder;
    bool is_skipped;  ///< it lies under a folder that a checkout skips
    SourceUse source_use;
    SourceFolder source_folder;
    FileId project;  ///< the top folder of the project that its source counts for

    bool operator<(const FolderVisit& other) const {
      return std::tie(folder, is_skipped, source_use, source_folder, project) <
             std::tie(other.folder, other.is_skipped, other.source_use, other.source_folder,
                      other.project);
    }
  };

  /// The same for an archive.
  struct ArchiveVisit {
    FileId file;
    bool is_skipped;

    bool operator<(const ArchiveVisit& other) const {
      return std::tie(file, is_skipped) < std::tie(other.file, other.is_skipped);
    }
  };

  /// What waits until the rest of one tree has been walked.
  struct Pending {
    std::deque<Placed> links;  ///< followed last, so that a package is found by its own path
    ReadQueue reads;
    /// Listings by path, shared with `walk_package`. The source of each operator has folders such
    /// as `op_api`, so it looks like a package, and would otherwise be listed twice.
    std::map<std::string, Folder> listings;
  };

  void walk_tree(const std::vector<Placed>& roots);
  void enter(const Member& member, Place place, Pending& pending);
  [[nodiscard]] FolderVisit visit_of(const Member& member, const Folder& folder,
                                     const Place& place) const;
  void read_markers(const Member& member, const Folder& folder, Place& place);
  void visit_members(const Folder& folder, const Place& place, bool has_lists, Pending& pending);
  void visit(const Member& member, const Place& place, Pending& pending);
  void visit_file(const Member& file, const Place& place, Pending& pending);
  void skip(const Member& folder, Place place, Pending& pending);
  void leave_source_out(const Member& folder, SourceUse reason, Place& place);
  void try_archive(const Member& file, const Place& place, std::string& buffer);
  Package read_package(const Member& member, const Folder& folder, Pending& pending);

  const SearchOptions& options_;
  std::optional<Utf8Locale> locale_;  ///< libarchive drops a member's name that does not fit it
  std::shared_ptr<Budget> budget_;
  SourceCollector& sources_;
  ProjectFinder projects_;
  PackageRecorder packages_;
  std::set<FolderVisit> visited_;
  std::set<ArchiveVisit> opened_;
  FileId path_id_ = {};            ///< of PATH, if that is a folder
  std::vector<Placed> postponed_;  ///< for `walk_skipped_folders`
};

/// The error for a PATH, or an installer directly in it, that cannot be read.
Diagnostic bad_candidate(const InputError& failure, const std::string& path);

}  // namespace optype_collector::internal
