#pragma once

#include <string>

#include "conflicts/inventory.h"
#include "model/diagnostics.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

/// The built-in package on one side of a diff.
struct DiffSide {
  std::string label;
  Inventory inventory;
};

/// Fills `added`, `removed` and `changed`.
void compare_builtins(const DiffSide& today, const DiffSide& other, SocReport& report);

/// Whether today's CANN has a SoC.
enum class SocToday { present, absent };

/// Whether a conflict with the other CANN is one that the package does not have with `today`.
bool is_new_conflict(const Conflict& conflict, const Inventory& today, SocToday soc);

/// A warning for each kind that one side lacks altogether, since that swamps the difference.
Diagnostics compare_kinds(const Inventory& today, const Inventory& other);

}  // namespace optype_collector::internal
