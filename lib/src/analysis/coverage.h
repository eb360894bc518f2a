#pragma once

// Which SoCs a run is for, and whether it saw all that is declared there.

#include <optional>
#include <string>
#include <vector>

#include "analysis/inventory.h"
#include "model/workspace_state.h"

namespace optype_collector::internal {

constexpr const char* kAllSocs = "all";

/// A SoC to report on.
struct Target {
  std::string typed;
  std::string folder;
  bool is_supported = true;
  bool is_from_all = false;
  bool is_named_by_package = false;
};

/// What a command means by a SoC.
enum class SocRule {
  builtin,            ///< `all` is every built-in SoC
  builtin_or_custom,  ///< the same, but a SoC that only a custom package has may be named
  follow_packages,    ///< `all` is the SoCs that the custom packages are for
};

/// The SoCs of the install that `all` stands for on behalf of this package, sorted.
Socs socs_to_check(const Package& package, const Install& install);

/// Resolves the requested names and expands `all`, each folder once. In a diff, the SoCs that only
/// the other side has count too.
std::vector<Target> select_targets(const WorkspaceState& workspace,
                                   const std::vector<std::string>& requested, SocRule rule,
                                   Diagnostics& diagnostics);

/// Removes, with a warning, the SoCs that `all` brought in, that no custom package names, and that
/// `install` has no whole list for.
void skip_placeholders(std::vector<Target>& targets, const Install& install,
                       Diagnostics& diagnostics);

/// The error for `Ascend910B`, if the custom packages show that Atlas A2 was meant: none is for the
/// first generation, and one is for `ascend910b`, which was not `scanned`.
std::optional<Diagnostic> check_generation(const std::vector<std::string>& requested,
                                           const Socs& scanned, const WorkspaceState& workspace);

/// The documented error, and any unread file that may be its cause.
Diagnostics unsupported_soc(const Install& install, const std::string& typed);

/// Every folder that is read for the supported targets.
Socs folders_of(const std::vector<Target>& targets);

/// The SoCs that the install has compiled kernels for, sorted.
Socs socs_with_kernels(const Install& install);

// Guards against a check that passes because it did not see everything, or looked at nothing.

/// Every reason to doubt that what was read of the package tells the whole story in this view.
std::vector<Gap> find_gaps(const Package& package, const View& view);

/// Whether the gap is one of ours alone: CANN, or another user's process, may well read what we
/// could not. What CANN cannot use either, such as broken JSON, hides no conflict.
bool hides_what_cann_may_load(const Diagnostic& diagnostic);

/// What could not be read of a candidate, for whichever SoC, as errors: it is not fit to ship.
Diagnostics candidate_failures(const Package& candidate, Scope scope);

/// Whether the built-in package is empty or partial for this SoC, as in a container made for
/// another chip. A file that failed to read is neither: nobody knows what it holds.
bool is_placeholder_soc(const Package& builtin, const Socs& folders);

/// The error for a candidate that names SoCs, but has operators for none of `folders`.
std::optional<Diagnostic> check_candidate_socs(const Package& package, const Socs& folders);

/// The warning for a custom package that is no source for this SoC.
Diagnostic nothing_for_soc(const Package& package, const View& view);

/// The error for a built-in package that would let every name pass.
std::optional<Diagnostic> check_builtin_has_names(const Package& builtin, const View& view);

/// A gap for each of the kinds prototype and aclnn that a custom package declares and CANN lacks.
Diagnostics check_builtin_has_kinds(const Package& builtin, const std::vector<Package>& custom,
                                    const View& view);

}  // namespace optype_collector::internal
