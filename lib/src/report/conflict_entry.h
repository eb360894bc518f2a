#pragma once

#include <string>
#include <vector>

#include "report/entries.h"

namespace optype_collector::internal {

/// One name's conflicts that are not allowed, on all SoCs.
struct NameConflicts {
  std::vector<const Conflict*> conflicts;  ///< none is folded
  std::vector<std::string> socs;
  std::vector<std::string> notes;
  bool fails = false;
};

Entry conflict_entry(const Report& report, const NameConflicts& name);

}  // namespace optype_collector::internal
