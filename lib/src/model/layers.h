#pragma once

// What is compared of an operator. A package often describes one several times, and the
// descriptions may disagree. So each kind of description is a layer, and is compared only with its
// like.

#include <memory>
#include <vector>

#include "optype_collector/resolution.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

using Definitions = std::vector<Definition>;

/// All that one package says of one name on one SoC, in the layers that are compared. A definition
/// that could not be read has a null signature. The first definition of a layer names no file, and
/// any further one does, so that a report can tell them apart.
struct Layers {
  bool has_operator = false;  ///< also if it only registers a function for one
  Definitions
      implementations;    ///< AI Core lists, OpDefs that have this SoC, and msOpGen prototypes
  Definitions reg_ops;    ///< those that have a signature
  Definitions stand_ins;  ///< OpDefs for other SoCs or engines, used if it has none of the above
  Definitions apis;
  /// The signatures that the library put in this package's `Provider`s. If a provider has any
  /// other, the calling program has replaced it.
  std::vector<std::shared_ptr<const Signature>> shown = {};
};

// Whether two say the same, whichever files they stand in.
bool are_alike(const std::shared_ptr<const Signature>& left,
               const std::shared_ptr<const Signature>& right);
bool are_alike(const Definition& left, const Definition& right);
bool are_alike(const Definitions& left, const Definitions& right);
bool are_alike(const Layers& left, const Layers& right);

/// Adds it unless an equal one is there.
void add_definition(Definitions& definitions, Definition definition);

}  // namespace optype_collector::internal
