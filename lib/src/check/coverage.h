#pragma once

#include <vector>

#include "cann/soc_selection.h"
#include "check/inventory.h"

namespace optype_collector::internal {

// Guards against a check that passes because it looked at nothing.

/// Removes, with a warning, the SoCs that `all` brought in, that no custom package names, and that
/// `install` has no whole list for. They must have been read.
void skip_placeholder_socs(std::vector<SocTarget>& targets, const Install& install,
                           Diagnostics& diagnostics);

/// The error for a candidate that has SoC folders, but operators in none of `folders`.
std::optional<Diagnostic> check_candidate_socs(const Package& package,
                                               const std::vector<std::string>& folders);

/// The warning for a custom package that is no source for this SoC.
Diagnostic nothing_for_soc(const Package& package, const SocView& view);

/// The error for a built-in package that would let every name pass.
std::optional<Diagnostic> check_builtin_has_names(const Inventory& builtin, const SocView& view);

/// The warning for custom aclnn APIs that had no built-in ones to be compared with.
std::optional<Diagnostic> check_builtin_has_apis(const std::vector<Inventory>& inventories);

/// For a run in which no custom package is a source.
Diagnostics no_custom_source(const Options& options);

}  // namespace optype_collector::internal
