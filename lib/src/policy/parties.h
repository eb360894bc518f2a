#pragma once

#include <string>
#include <vector>

#include "model/workspace_state.h"
#include "optype_collector/report.h"

namespace optype_collector::internal {

// How allow entries name packages. Names are kept in printable form, since JSON cannot hold a
// folder name that is not UTF-8.

/// A package as an entry can name it.
struct Party {
  std::string name;
  std::vector<std::string> other_names;  ///< in the order in which to try them
  /// It has no name that is the same on every machine, so a new entry says `@candidate`.
  bool is_nameless = false;
};

/// The names under which an entry may list one provider's package.
Party party_of(const Provider& provider, const Conflict& conflict, const WorkspaceState& workspace);

/// The packages that an entry must name to accept the conflict.
std::vector<Party> parties_of(const Conflict& conflict, const WorkspaceState& workspace);

/// What a new entry for these parties lists.
std::vector<std::string> names_to_write(const std::vector<Party>& parties);

/// Whether each party has a listed name of its own.
bool names_every_party(std::vector<std::string> listed, const std::vector<Party>& parties);

/// Whether the names are those of two or more parties, and of nobody else.
bool names_some_parties(std::vector<std::string> listed, const std::vector<Party>& parties);

/// Removes the name from the list once. Returns false if it is not there.
bool take_name(std::vector<std::string>& listed, const std::string& name);

}  // namespace optype_collector::internal
