#pragma once

#include <optional>
#include <string>

#include "checkout/git.h"

namespace optype_collector::internal {

/// The commit that a revision names in the repository at `top`, as a whole object name. Nothing if
/// it names none. Throws InputError if git cannot answer.
std::optional<std::string> commit_named(Git& git, const std::string& top,
                                        const std::string& revision);

/// The commit that `--base REV` stands for.
struct BaseCommit {
  std::string object;                   ///< its whole name
  std::optional<Diagnostic> note = {};  ///< set if a shallow clone made REV itself the base
};

/// Where HEAD, with any uncommitted merge, branched from the revision. Throws InputError, whose fix
/// is the command that mends it.
BaseCommit find_base_commit(Git& git, const std::string& top, const std::string& revision);

}  // namespace optype_collector::internal
