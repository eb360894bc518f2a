#pragma once

#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include "analysis/coverage.h"
#include "analysis/inventory.h"

namespace optype_collector::internal {

/// The names that two or more inventories declare, sorted.
std::vector<std::string_view> shared_names(const std::vector<Inventory>& inventories);

/// Nothing unless rivals declare it. A provider's `package_index` is its place in `inventories`.
std::optional<Conflict> find_conflict(const std::vector<Inventory>& inventories,
                                      std::string_view name);

/// The conflicts over all shared names.
std::vector<Conflict> find_conflicts(const std::vector<Inventory>& inventories);
std::vector<Conflict> find_conflicts(const std::vector<const Package*>& packages, const View& view);

/// A warning for each operator that a source defines in two folders, for the inventory's SoC.
Diagnostics find_defined_twice(const Inventory& inventory);

/// A warning for each package that loads before the winner, but has the operator for other SoCs.
Diagnostics find_other_soc_shadows(const std::string& optype, const Resolution& resolution);

/// A warning for each two OpTypes of different packages that differ only in case or underscores.
/// With `candidates_only`, one of the two must be a candidate's.
Diagnostics find_similar_names(const std::vector<Inventory>& inventories, bool candidates_only);

/// One SoC's report as it is put together.
struct SocScan {
  Target target;
  View view;
  SocReport report;
  /// In step with the report's packages, since a provider's index is into both.
  std::vector<const Package*> packages = {};
};

/// Finds the conflicts on all SoCs of a report, a name at a time. Most names have the very same
/// declarations on many SoCs, and are resolved only on the first of them.
class ConflictFinder {
 public:
  /// Is given a SoC's place in the report, and a conflict there. Any thread may call it.
  using Accept = std::function<bool(std::size_t soc, const Conflict&)>;

  /// The SoCs must outlive this. They are in the order of the report, and have one scope.
  explicit ConflictFinder(std::vector<SocScan>& socs);

  /// Adds the accepted conflicts to the reports, and folds each that an earlier SoC has too.
  void find(const Accept& accept);

  /// For each SoC, the warnings of operators that are defined twice, and of similar names. It may
  /// run beside `find`.
  [[nodiscard]] std::vector<Diagnostics> doubts(bool candidates_only) const;

 private:
  std::vector<SocScan>& socs_;
  std::vector<RawInventory> raw_;  ///< of each package that some SoC has
  /// For each SoC, where its packages stand in `raw_`.
  std::vector<std::vector<std::size_t>> places_;
};

/// The built-in package on one side of a diff.
struct DiffSide {
  std::string label;
  Inventory inventory;
};

/// Fills `added`, `removed` and `changed`.
void compare_builtins(const DiffSide& today, const DiffSide& other, SocReport& report);

/// Whether, in a conflict that was found with another built-in package, some custom package clashes
/// with that one and not with `today`. `is_new_soc` is whether today's install lacks the SoC.
bool is_new_conflict(const Conflict& conflict, const Inventory& today, bool is_new_soc);

/// A warning for each kind that one side lacks altogether, since that swamps the difference.
Diagnostics compare_kinds(const Inventory& today, const Inventory& other);

}  // namespace optype_collector::internal
