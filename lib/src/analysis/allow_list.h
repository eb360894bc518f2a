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

/// Matches conflicts and losses against an allow file, and remembers which entries served.
class AllowList {
 public:
  /// `workspace` must be open, and outlive it.
  AllowList(std::string path, std::vector<AllowEntry> entries, const WorkspaceState& workspace);

  /// The reason of an entry that accepts it on this SoC.
  std::optional<std::string> accept(const Conflict& conflict, const std::string& folder);
  std::optional<std::string> accept_loss(const std::string& optype, const std::string& vendor,
                                         const std::string& folder);
  /// Whether any entry is for this name. All such entries count as having served.
  bool accept_name(const std::string& optype);

  /// For a conflict that was not accepted: a warning for each entry of its OpType that misses a
  /// package or the SoC.
  [[nodiscard]] Diagnostics near_misses(const Conflict& conflict, const std::string& folder) const;

  /// Drops the entries that served nothing although all that they name was scanned, and returns a
  /// warning for each.
  Diagnostics drop_stale(const Socs& scanned);

  /// A warning for each remaining entry whose reason is still the placeholder.
  [[nodiscard]] Diagnostics placeholders() const;

  /// The entries that remain, and a new one for each conflict or loss that none accepts.
  [[nodiscard]] std::vector<AllowEntry> baseline(const std::vector<SocReport>& socs) const;

 private:
  struct TrackedEntry {
    AllowEntry entry;
    std::vector<std::string> packages;  ///< printable
    Socs folders;                       ///< empty means every SoC
    std::string actual_winner;          ///< set if only `winner` kept it from serving
    bool served = false;
    bool stale = false;

    [[nodiscard]] bool holds_on(const std::string& folder) const;
  };

  /// A package as an entry can name it.
  struct Party {
    std::string name;                      ///< printable
    std::vector<std::string> other_names;  ///< in the order in which to try them
  };

  [[nodiscard]] Party party_of(const std::string& name, const Activation& activation,
                               const Origin& origin) const;
  [[nodiscard]] std::vector<Party> parties_of(const Conflict& conflict) const;
  static bool covers(std::vector<std::string> listed, const std::vector<Party>& parties);
  std::vector<TrackedEntry*> entries_for(const std::string& optype, const std::string& folder);
  [[nodiscard]] bool was_scanned(const TrackedEntry& tracked, const Socs& scanned) const;

  std::string path_;
  const WorkspaceState& workspace_;
  std::vector<TrackedEntry> entries_;
  std::multimap<std::string, std::size_t> index_by_optype_;
};

}  // namespace optype_collector::internal
