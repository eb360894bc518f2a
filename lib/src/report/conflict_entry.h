#pragma once

#include <string>
#include <vector>

#include "optype_collector/report.h"
#include "report/advice.h"
#include "report/entry.h"

namespace optype_collector::internal {

/// One name's conflicts that are not allowed, on all SoCs.
struct NameConflicts {
  std::vector<const Conflict*> conflicts;  ///< none is folded
  std::vector<std::string> socs;
  std::vector<const Conflict*> conflict_on;  ///< for each of `socs`
  std::vector<const Diagnostic*> warnings;   ///< those about this name, which its entry tells too
  bool fails = false;
};

/// The one entry for a name: who else has it, on which SoCs, how they differ, and what to do.
Entry conflict_entry(const Report& report, const NameConflicts& name, Reader reader);

}  // namespace optype_collector::internal
