#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "formats/allow_file.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

/// Gives each placeholder the reason of the `earlier` entry for the same name and packages.
void keep_reasons(std::vector<AllowEntry>& entries, const std::vector<AllowEntry>& earlier);

/// An entry, and what became of it in one run.
struct TrackedEntry {
  AllowEntry entry;
  std::vector<std::string> packages;  ///< printable
  Socs folders;                       ///< empty means every SoC
  std::string actual_winner;          ///< set if only `winner` kept it from serving
  bool is_outgrown = false;           ///< only `differences` kept it from serving
  bool met_conflict = false;          ///< its OpType has a conflict on one of its SoCs
  bool served = false;
  bool stale = false;

  [[nodiscard]] bool holds_on(const std::string& folder) const;
};

/// Matches findings against an allow file, and remembers which entries served.
class AllowList {
 public:
  /// `workspace` must be open, and outlive it.
  AllowList(std::string path, std::vector<AllowEntry> entries, const WorkspaceState& workspace);

  /// The reason of an entry that accepts it on this SoC. The conflict must not be folded.
  std::optional<std::string> accept(const Conflict& conflict, const std::string& folder);
  std::optional<std::string> accept_loss(const std::string& optype, const std::string& vendor,
                                         const std::string& folder);
  /// Whether any entry is for this name. All such entries count as having served.
  bool accept_name(const std::string& optype);
  /// The same for the entries that also name `@candidate`.
  bool accept_half_renamed(const std::string& optype);

  /// For a conflict that was not accepted: a warning for each entry of its OpType that misses a
  /// package, the SoC or a difference.
  [[nodiscard]] Diagnostics near_misses(const Conflict& conflict, const std::string& folder) const;

  /// A warning for the entries that are not stale and whose reason is still the placeholder.
  [[nodiscard]] Diagnostics placeholders() const;

  /// The entries that are not stale, and a new one for each finding that none accepts. An entry
  /// that only lacks a difference gains it.
  [[nodiscard]] std::vector<AllowEntry> baseline(const Report& report) const;

  [[nodiscard]] const std::string& path() const { return path_; }
  /// In the order of the file.
  std::vector<TrackedEntry>& entries() { return entries_; }

 private:
  /// The index of an entry that would accept the conflict, but for its differences.
  [[nodiscard]] std::optional<std::size_t> outgrown_by(const Conflict& conflict,
                                                       const std::string& folder) const;
  /// Those that hold on the SoC, or with no `folder` all of them.
  std::vector<TrackedEntry*> entries_for(const std::string& optype, const std::string& folder = {});

  std::string path_;
  const WorkspaceState& workspace_;
  std::vector<TrackedEntry> entries_;
  std::multimap<std::string, std::size_t> index_by_optype_;
};

}  // namespace optype_collector::internal
