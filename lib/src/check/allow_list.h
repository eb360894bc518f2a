#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "cann/site.h"
#include "formats/allow_file.h"

namespace optype_collector::internal {

/// Matches conflicts and losses against an allow file, and remembers which entries served.
class AllowList {
 public:
  AllowList(std::string path, std::vector<AllowEntry> entries, const SocCatalog& catalog);

  /// The reason of an entry that accepts it on this SoC.
  std::optional<std::string> accept(const Conflict& conflict, const std::string& folder);
  std::optional<std::string> accept_loss(const std::string& optype, const std::string& vendor,
                                         const std::string& folder);

  /// For a conflict that was not accepted: a warning for each entry of its OpType that misses a
  /// package or the SoC.
  [[nodiscard]] Diagnostics near_misses(const Conflict& conflict, const std::string& folder) const;

  /// Drops the entries that served nothing although all that they name was scanned, and returns a
  /// warning for each.
  Diagnostics drop_stale(const Site& site, const std::vector<std::string>& scanned_folders);

  /// The entries that remain, and a new one for each conflict or loss that none accepts.
  [[nodiscard]] std::vector<AllowEntry> baseline(const std::vector<SocReport>& socs) const;

 private:
  struct Rule {
    AllowEntry entry;
    std::vector<std::string> packages;  ///< printable and sorted
    std::vector<std::string> folders;   ///< empty means every SoC
    std::string actual_winner;          ///< set if only `winner` kept it from serving
    bool served = false;
    bool stale = false;

    [[nodiscard]] bool holds_on(const std::string& folder) const {
      return folders.empty() || has_soc(folders, folder);
    }
  };

  std::vector<Rule*> rules_for(const std::string& optype, const std::string& folder);
  static bool was_scanned(const Rule& rule, const Site& site,
                          const std::vector<std::string>& scanned);

  std::string path_;
  std::vector<Rule> rules_;
  std::multimap<std::string, std::size_t> index_by_optype_;
};

}  // namespace optype_collector::internal
