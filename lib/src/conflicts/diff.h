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

/// Whether, in a conflict that was found with another built-in package, some custom package clashes
/// with that one and not with `today`. `is_new_soc` is whether today's install lacks the SoC.
bool is_new_conflict(const Conflict& conflict, const Inventory& today, bool is_new_soc);

/// A warning for each kind that one side lacks altogether, since that swamps the difference.
Diagnostics compare_kinds(const Inventory& today, const Inventory& other);

}  // namespace optype_collector::internal
