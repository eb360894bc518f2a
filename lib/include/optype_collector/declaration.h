#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector {

/// A place in a file, which may lie inside archives.
struct Location {
  std::vector<std::string> containers;  ///< the archives around `file`, outermost first
  std::string file;                     ///< on disk, or inside the last container
  std::size_t line = 0;                 ///< from 1; 0 if there is none
};

/// The path as reports print it, such as `out/custom_opp.run!/packages/vendors/mine`.
OPTYPE_COLLECTOR_API std::string path_of(const Location& location);

/// One name, in one kind, as one package declares it.
struct Declaration {
  std::string name;
  Kind kind = Kind::ai_core;
  std::vector<std::string> socs = {};       ///< SoC folder names; empty means every SoC
  std::optional<Interface> interface = {};  ///< for Kind::ai_core, where it is known
  Location location = {};
  std::optional<Signature> signature = {};    ///< of an operator; it counts before `interface`
  std::optional<Parameters> parameters = {};  ///< for Kind::aclnn
};

}  // namespace optype_collector
