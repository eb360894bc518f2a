#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "optype_collector/report.h"

namespace optype_collector::internal {

// Most conflicts are the same on every SoC, and thousands of them on twenty SoCs would take half a
// gigabyte. So a repeat is folded: it keeps only its name, its allowance and a `Repeat`.

struct Repeat {
  std::size_t soc = 0;    ///< into Report::socs, where the original is
  std::size_t index = 0;  ///< into that SoC's conflicts
  /// The file and line of each provider; empty if they are the original's.
  std::vector<std::pair<std::string, std::size_t>> places = {};
};

/// Where the details of a conflict are. Its allowance and its files may be another SoC's.
const Conflict& original_of(const Report& report, const Conflict& conflict);

/// A copy of the SoC with every conflict whole.
SocReport unfolded(const Report& report, const SocReport& soc);

void unfold(const Report& report, SocReport& soc);

}  // namespace optype_collector::internal
