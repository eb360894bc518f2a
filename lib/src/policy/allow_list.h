#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/allow_file.h"
#include "model/diagnostics.h"
#include "model/package.h"
#include "model/workspace_state.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// The entries of one allow or project file.
struct AllowSource {
  std::string path;
  std::vector<AllowEntry> entries = {};
  bool is_updated = false;  ///< `--write-allow` names it
  bool is_in_use = true;    ///< false for a file that is only updated, and may be another project's
};

/// The first thing that keeps an entry from accepting a conflict of its OpType and SoC. The values
/// are compared: a later one is a closer fit.
enum class Fit { other_packages, other_winner, other_differences, accepts };

/// An entry, and what became of it in one run.
struct TrackedEntry {
  AllowEntry entry;
  const AllowSource* source = nullptr;
  std::size_t number = 0;                  ///< in its file, from 1
  std::vector<std::string> packages = {};  ///< printable
  Socs folders = {};                       ///< empty means every SoC
  std::string actual_winner = {};          ///< set if only `winner` kept it from serving
  // What keeps it from accepting the conflicts that fail.
  std::vector<std::string> unreviewed = {};     ///< their differences that it does not list
  Socs missed_socs = {};                        ///< their SoCs, for which it does not hold
  std::vector<std::string> other_parties = {};  ///< the packages of one that is between others
  bool met_conflict = false;                    ///< its OpType has a conflict on one of its SoCs
  bool is_needed = false;                       ///< it served, or a conflict has outgrown it
  bool stale = false;                           ///< `find_stale_entries` sets it

  /// Whether its `socs` cover this SoC.
  [[nodiscard]] bool holds_on(const std::string& folder) const;
  /// How well it fits the conflict, which must not be folded.
  [[nodiscard]] Fit fit(const Conflict& conflict, const WorkspaceState& workspace) const;
};

/// Matches findings against allow entries, and remembers which of them served.
class AllowList {
 public:
  /// `workspace` must be open. Both must outlive this.
  AllowList(const std::vector<AllowSource>& sources, const WorkspaceState& workspace);

  /// The reason of an entry that accepts it on this SoC. The conflict must not be folded.
  std::optional<std::string> accept(const Conflict& conflict, const std::string& folder);

  /// The same for a finding that has only a name, such as a loss. With a `package` the entry must
  /// list it, and with a `folder` hold there. All such entries count as having served.
  std::optional<std::string> accept_name(const std::string& optype,
                                         const std::optional<std::string>& package = {},
                                         const std::string& folder = {});

  /// For a conflict that fails: notes what keeps each entry of its OpType from accepting it.
  void note_near_misses(const Conflict& conflict, const std::string& folder);
  /// At the end: one for each name whose entries missed a conflict, and one for each file that has
  /// reasons which are still placeholders.
  [[nodiscard]] Diagnostics entry_warnings() const;

  /// In the order of the files.
  std::vector<TrackedEntry>& entries() { return entries_; }

  /// Those that hold on the SoC, or with no `folder` all of them.
  std::vector<TrackedEntry*> entries_for(const std::string& optype, const std::string& folder = {});

 private:
  const WorkspaceState& workspace_;
  std::vector<TrackedEntry> entries_;
  std::multimap<std::string, std::size_t> index_by_optype_;
};

}  // namespace optype_collector::internal
