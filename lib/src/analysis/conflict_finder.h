#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "analysis/inventory.h"
#include "model/repeats.h"

namespace optype_collector::internal {

/// Finds and folds the conflicts of one report, a SoC at a time. Most names have the very same
/// declarations on many SoCs, and are resolved only on the first of them.
class ConflictFinder {
 public:
  /// Is asked about each conflict that is resolved. The answer holds for its repeats too.
  using Accept = std::function<bool(const Conflict&)>;

  /// `soc` is the SoC's place in the report. The conflicts must stay where they are, in memory,
  /// while this is in use.
  void find(std::size_t soc, const std::vector<Inventory>& inventories, const Accept& accept,
            std::vector<Conflict>& conflicts);

 private:
  /// All that decides what `providers_of` gives: for each declaration its inventory, its file,
  /// itself and its prototype.
  using Inputs = std::vector<std::tuple<std::size_t, const DeclaringFile*, const FileDeclaration*,
                                        const FileDeclaration*>>;

  struct Answer {
    Inputs inputs;
    std::shared_ptr<const Repeat> repeat = {};  ///< null if they gave no accepted conflict
  };

  static Inputs inputs_of(const std::vector<Inventory>& inventories, std::string_view name);

  std::unordered_map<std::string_view, std::vector<Answer>> answers_;
  RepeatTracker repeats_;
};

}  // namespace optype_collector::internal
