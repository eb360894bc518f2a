#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "cpp/constants.h"
#include "cpp/outline.h"
#include "model/declarations.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// An operator that `OP_ADD` registers.
struct OpDefinition {
  FileDeclaration declaration;  ///< as AI Core or AI CPU
  /// Its SoCs, each with the signature under its config. Empty means every SoC.
  std::map<std::string, std::shared_ptr<const Signature>> socs = {};
  Declarations apis = {};       ///< those that the build generates
  bool has_public_apis = true;  ///< false if its CMake file turns those off
  bool may_set_tiling = true;   ///< false if its class is seen whole, and has no `SetTiling`
  bool is_seen_whole = false;   ///< false if another file may add inputs or attributes
  /// The line of a `.Version` whose number could not be read, so an API may be missing; or else 0.
  std::uint32_t unread_version_line = 0;
};

/// Gives the line of a token in its file, or 0 if it is a header's.
using LineFinder = std::function<std::uint32_t(std::string_view token)>;

/// Fills in each definition, which has a name and a line, from its class. Throws InputError.
void describe_definitions(const CppOutline& outline, const CppConstants& constants,
                          const LineFinder& line_of, std::vector<OpDefinition>& definitions);

/// Adds what another reading of the file gave for the operator. What they disagree on is unknown.
void unite(OpDefinition& definition, OpDefinition other);

/// The same for declarations. Two are the same one if they have the same name and line.
void unite(Declarations& declarations, Declarations others);

}  // namespace optype_collector::internal
