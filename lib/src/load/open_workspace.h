#pragma once

#include <string>
#include <vector>

#include "cann/layout.h"
#include "formats/allow_file.h"
#include "model/diagnostics.h"
#include "model/workspace_state.h"
#include "optype_collector/workspace.h"

namespace optype_collector::internal {

// A project file is an allow file with settings. These read either from disk.

/// Finds the project file that `inputs.config` asks for, and puts its settings in place of the
/// inputs that were not given. If it cannot be used, `diagnostics` says why.
ProjectFile apply_project_file(Inputs& inputs, Diagnostics& diagnostics);

/// A warning if the project file of the base, which is never applied, would have checked less.
std::optional<Diagnostic> compare_settings(const std::string& project_file,
                                           const std::string& base);

/// None if `path` is empty. It adds an error for a file that cannot be read.
std::vector<AllowEntry> load_allow_entries(const std::string& path, Diagnostics& diagnostics);

/// What `--write-allow` is to replace, as it was before the run.
struct ReplacedFile {
  std::string text = {};  ///< empty unless it is a regular file
  std::vector<AllowEntry> entries = {};
  std::optional<Diagnostic> failure = {};  ///< set if writing over it would lose what it holds
};

ReplacedFile read_replaced_file(const std::string& path);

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
  std::string other = {};            ///< the other side of a diff, if any
  const Install* install = nullptr;  ///< set if it is open already
};

/// Finds and reads the custom packages, and lists the built-in one. Whatever goes wrong is in the
/// workspace's diagnostics.
WorkspaceState open_workspace(const Inputs& inputs, const Project& project, const Load& load);

/// Why `--base` cannot stand for the project's top, which is `top`.
std::optional<Diagnostic> base_problem(const std::string& base, const std::string& top);

/// Opens the PATHs of `inputs` as they are in the earlier checkout, against today's CANN.
Base open_base(const Inputs& inputs, const std::string& top, Load load,
               const WorkspaceState& today);

/// The files on disk that give the workspace declarations or settings.
std::vector<std::string> input_files(const WorkspaceState& workspace);

}  // namespace optype_collector::internal
