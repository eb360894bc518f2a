#pragma once

#include <optional>
#include <set>
#include <string>
#include <vector>

#include "checkout/absent_parts.h"
#include "checkout/excludes.h"
#include "files/budget.h"
#include "sources/member.h"
#include "sources/place.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Notes what the folders of one PATH say about projects: where another project begins, which
/// vendor names the presets give, and which parts of a checkout are absent.
class ProjectFinder {
 public:
  /// All three must outlive it.
  ProjectFinder(Sightings& sightings, Excludes& excludes, Budget& budget)
      : sightings_(sightings), excludes_(excludes), budget_(budget) {}

  /// Reads the project file, the presets and the submodules of `member`, whose listing is `folder`.
  /// It sets `place.project` if another project begins here. Call it for outer folders first.
  void read_project_markers(const Member& member, const Folder& folder, Place& place);

  /// Whether the folder is a clone below PATH. A submodule is not, as it is a part of its project.
  [[nodiscard]] bool is_other_repository(const Member& member, const Folder& folder,
                                         const Place& place) const;

 private:
  [[nodiscard]] bool is_own_source_archive(const Member& project_file) const;
  void note_absent_parts(const Member& member, const Folder& folder, const Place& place);
  void add_submodules(const Member& folder, const std::vector<std::string>& paths,
                      SubmodulesBy named_by, const Place& place);

  Sightings& sightings_;
  Excludes& excludes_;
  Budget& budget_;
  std::optional<std::string>
      own_project_file_;              ///< the text of the `optypes.json` directly in PATH
  std::set<std::string> submodules_;  ///< the paths of those that were met so far
};

}  // namespace optype_collector::internal
