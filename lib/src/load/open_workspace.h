#pragma once

#include <memory>
#include <string>

#include "cann/layout.h"
#include "checkout/git.h"
#include "model/diagnostics.h"
#include "model/workspace_state.h"
#include "optype_collector/workspace.h"
#include "search/search.h"

namespace optype_collector::internal {

/// What becomes of the installed custom packages.
enum class CustomPackages {
  read,
  read_and_mention_python,  ///< also warns of those that a search of Python would add
  mention,                  ///< only warns if `opp/vendors` has some
  ignore,
};

/// What a command needs of a workspace.
struct Load {
  Extent extent = Extent::everything;
  CustomPackages custom = CustomPackages::read;
  std::string other = {};  ///< the other side of a diff, if any
};

/// Finds and reads the custom packages, and lists the built-in one. Whatever goes wrong is in the
/// workspace's diagnostics.
WorkspaceState open_workspace(const Inputs& inputs, const ProjectFile& file, const Load& load);

// Steps of `open_workspace` that are also needed to open the workspace of `--base`.

/// What the inputs and the project file say about the user's own project.
Project project_of(const Inputs& inputs, const ProjectFile& file);
/// What a search leaves out: `--exclude`, the globs of the project file, and a folder that is the
/// base.
ExcludeRules exclude_rules(const Inputs& inputs, const ProjectFile& file);
/// Opens each PATH through git, or straight from the disk if `git` is null.
PathOpener path_opener(const Inputs& inputs, std::shared_ptr<Git> git);
/// Adds the installed packages and the candidates to a workspace that has its install and its
/// project. Returns false after an error that leaves nothing to check.
bool add_custom_packages(const Inputs& inputs, const Load& load, const SearchOptions& search,
                         WorkspaceState& workspace);

}  // namespace optype_collector::internal
