#pragma once

#include <string>
#include <vector>

#include "optype_collector/options.h"

namespace optype_collector::internal {

/// What is asked of a workspace. Each command is a function that answers one, for an open
/// workspace.
struct Question {
  Mode mode = Mode::list_builtin;
  std::vector<std::string> socs;        ///< as typed, one name each; empty if none was given
  Scope scope = Scope::aicore;          ///< of the lists and counts of OpTypes
  Scope searched = scope;               ///< of conflicts and lookups; never the narrower of the two
  std::vector<std::string> names = {};  ///< for `--which`
  bool lists_builtin_optypes = true;    ///< as in `Options`
  bool folds_repeats = false;           ///< as in `Options`
  bool must_read_what_cann_loads = false;  ///< `ask` sets it from the command
};

}  // namespace optype_collector::internal
