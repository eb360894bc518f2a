#pragma once

#include <memory>
#include <optional>

#include "checkout/git.h"
#include "load/open_workspace.h"

namespace optype_collector::internal {

/// What `--base` names, opened against today's CANN.
struct OpenedBase {
  std::optional<Base> base;  ///< nothing after an error
  Diagnostics diagnostics;
};

/// Opens the PATHs of `inputs` as they were in an earlier checkout, or in a commit. `git` is null
/// if git is not turned on, and then only a folder can be the base. This function may run on
/// another thread while today's packages are read.
OpenedBase open_base(const Inputs& inputs, const ProjectFile& file, const Install& install,
                     const std::shared_ptr<Git>& git);

}  // namespace optype_collector::internal
