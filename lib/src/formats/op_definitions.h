#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "formats/cpp_tokens.h"
#include "model/file_declaration.h"

namespace optype_collector::internal {

/// An operator that `OP_ADD` registers.
struct OpDefinition {
  FileDeclaration declaration;    ///< as AI Core, with an interface if it could be counted
  std::vector<std::string> socs;  ///< sorted; empty means every SoC
};

/// Reads all of `tokens`. Throws InputError, also for an `OP_ADD` whose argument is no plain name.
std::vector<OpDefinition> read_op_definitions(CppTokens& tokens);

}  // namespace optype_collector::internal
