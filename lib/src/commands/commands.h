#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cann/layout.h"
#include "commands/question.h"
#include "load/open_workspace.h"
#include "model/workspace_state.h"
#include "optype_collector/diagnostic.h"
#include "optype_collector/options.h"
#include "optype_collector/workspace.h"
#include "policy/allow_list.h"
#include "policy/findings.h"

namespace optype_collector::internal {

/// Whether a command must, may or must not be given a SoC.
enum class SocNeed { required, optional, refused };

/// What sets a command apart, as bits of `Command::traits`.
enum Trait : unsigned {
  kAlwaysStrict = 1U << 0U,
  kSearchesPython = 1U << 1U,      ///< unless told otherwise
  kDefaultsToCheckout = 1U << 2U,  ///< with no candidate, takes the current folder
  kDefaultsToCatalog = 1U << 3U,   ///< with no install, takes the latest release
  kReadsProjectFile = 1U << 4U,
  kLooksInBuildOut = 1U << 5U,  ///< for a name that nothing installed has
  kHasFixedScope = 1U << 6U,
  kSearchesEveryKind = 1U << 7U,      ///< unless a scope is given, whichever scope it lists
  kMustReadWhatCannLoads = 1U << 8U,  ///< otherwise it exits with 2, even if it is not strict
};

/// A row of the table of commands: all that depends on the mode before the report is rendered.
struct Command {
  Findings (*answer)(const WorkspaceState&, const Question&);
  Extent extent;  ///< how much of each package it reads; the full scope may raise that
  CustomPackages custom;
  Scope scope;  ///< unless one is given; with candidates, the default is the full scope
  SocNeed soc;
  unsigned traits = 0;

  [[nodiscard]] bool has(Trait trait) const { return (traits & trait) != 0; }
};

/// The row of a mode.
const Command& command_for(Mode mode);

/// The SoC names in a list of comma lists.
std::vector<std::string> split_socs(const std::vector<std::string>& lists);

/// The error for an exception that nothing expected, such as running out of memory.
Diagnostic internal_error(const std::exception& failure);

/// Opens a workspace on the inputs and their project file. `traits` are those of the command, and
/// say what stands in for an input that neither gives.
WorkspaceState open_with_defaults(Inputs inputs, const Load& load, unsigned traits);

/// Answers the question, and judges the answer by the rules. The entries of `updated`, the file
/// that `--write-allow` names, count too.
Findings ask(const WorkspaceState& workspace, Question question, const Rules& rules,
             std::optional<AllowSource> updated = {});

}  // namespace optype_collector::internal
