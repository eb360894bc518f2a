#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "conflicts/conflicts.h"
#include "conflicts/inventory.h"
#include "conflicts/targets.h"
#include "model/diagnostics.h"
#include "model/package.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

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
  /// Decides whether a conflict goes into the report of the SoC at this index. Any thread may call
  /// it.
  using Accept = std::function<bool(std::size_t soc, const Conflict&)>;

  /// The SoCs must outlive this. They are in the order of the report, and have one scope.
  explicit ConflictFinder(std::vector<SocScan>& socs);

  /// Adds the accepted conflicts to the reports, and folds each that an earlier SoC has too.
  void find(const Accept& accept);

  /// For each SoC, the warnings of operators that are defined twice, and of similar names. It may
  /// run beside `find`.
  [[nodiscard]] std::vector<Diagnostics> doubts(SimilarNames which) const;

 private:
  std::vector<SocScan>& socs_;
  std::vector<RawInventory> raw_;  ///< of each package that some SoC has
  /// For each SoC, where its packages stand in `raw_`.
  std::vector<std::vector<std::size_t>> places_;
};

}  // namespace optype_collector::internal
