#pragma once

#include <string>
#include <vector>

#include "report/entries.h"

namespace optype_collector::internal {

/// One name's conflicts that are not allowed, on all SoCs.
struct NameConflicts {
  std::vector<const Conflict*> conflicts;  ///< none is folded
  std::vector<std::string> socs;
  std::vector<const Conflict*> conflict_on;  ///< for each of `socs`
  std::vector<std::string> notes;
  bool fails = false;
};

/// With `has_one_candidate`, the reader is taken for its author.
Entry conflict_entry(const Report& report, const NameConflicts& name, bool has_one_candidate);

}  // namespace optype_collector::internal
