#pragma once

#include <optional>
#include <string>
#include <vector>

#include "model/diagnostics.h"
#include "model/package.h"
#include "model/workspace_state.h"
#include "optype_collector/diagnostic.h"

namespace optype_collector::internal {

constexpr const char* kAllSocs = "all";

/// A SoC to report on.
struct Target {
  std::string typed;
  std::string folder;
  bool is_supported = true;          ///< false if CANN has no such SoC
  bool is_from_all = false;          ///< the user did not name it
  bool is_named_by_package = false;  ///< a custom package is for it; only set with `is_from_all`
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

}  // namespace optype_collector::internal
