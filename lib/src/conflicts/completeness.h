#pragma once

#include <optional>
#include <vector>

#include "conflicts/inventory.h"
#include "model/diagnostics.h"
#include "model/package.h"
#include "optype_collector/diagnostic.h"
#include "optype_collector/options.h"

namespace optype_collector::internal {

// Guards against a check that passes because it did not see everything, or looked at nothing.

/// Every reason to doubt that what was read of the package tells the whole story in this view.
std::vector<Gap> find_gaps(const Package& package, const View& view);

/// Whether CANN may well load what this gap left unread, as another user's process loads a file
/// that we may not open. What CANN cannot use either, such as broken JSON, hides no conflict.
bool hides_what_cann_may_load(const Diagnostic& diagnostic);

/// What could not be read of a candidate, for whichever SoC, as errors: it is not fit to ship.
Diagnostics candidate_failures(const Package& candidate, Scope scope);

/// Whether the built-in package is empty or partial for this SoC, as in a container made for
/// another chip. A file that failed to read is neither: nobody knows what it holds.
bool is_placeholder_soc(const Package& builtin, const Socs& folders);

/// The error for a candidate that names SoCs, but has operators for none of `folders`.
std::optional<Diagnostic> check_candidate_socs(const Package& package, const Socs& folders);

/// The warning for a custom package that declares nothing for this SoC.
Diagnostic nothing_for_soc(const Package& package, const View& view);

/// The error for a built-in package that would let every name pass.
std::optional<Diagnostic> check_builtin_has_names(const Package& builtin, const View& view);

/// A gap for each of the kinds prototype and aclnn that a custom package declares and CANN lacks.
Diagnostics check_builtin_has_kinds(const Package& builtin, const std::vector<Package>& custom,
                                    const View& view);

}  // namespace optype_collector::internal
