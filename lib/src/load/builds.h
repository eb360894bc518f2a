#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <tuple>
#include <vector>

#include "sources/search.h"

namespace optype_collector::internal {

/// Sorts built packages into candidates. One package often comes in several builds: an installer
/// for each CPU, a wheel, and the folder that they were made from.
class BuildGroups {
 public:
  /// Returns the number of its group, from 0. `path_index` says which PATH it was found under.
  std::size_t add(Found found, std::size_t path_index, Diagnostics& diagnostics);

  [[nodiscard]] std::size_t size() const { return groups_.size(); }

  /// The group as one package, which declares what any of its builds does.
  Package take(std::size_t number);

 private:
  /// Each different list of OpTypes among the builds, with the first build that has it.
  using Variants = std::map<std::vector<std::string>, std::string>;

  struct Group {
    std::vector<Package> builds;
    std::set<std::pair<std::size_t, std::uint64_t>> trees;  ///< by PATH and archive
    std::map<std::string, Variants> variants_by_soc;  ///< under "" for builds that name no SoC
    std::optional<std::string> distribution;
  };

  [[nodiscard]] static std::optional<Diagnostic> compare(const Group& group, const Package& build);
  [[nodiscard]] std::optional<std::size_t> agreeing_group(const Found& found,
                                                          std::size_t path_index);

  std::vector<Group> groups_;
  std::map<std::tuple<std::size_t, FileId, std::string>, std::size_t> by_installer_folder_;
  std::map<std::pair<std::size_t, std::string>, std::set<std::size_t>> by_path_and_name_;
  std::map<std::pair<std::string, std::string>, std::set<std::size_t>> by_distribution_and_name_;
};

}  // namespace optype_collector::internal
