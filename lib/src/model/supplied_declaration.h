#pragma once

#include "model/file_declaration.h"
#include "optype_collector/declaration.h"

namespace optype_collector::internal {

/// What a program supplied, with its signature spelled as our readers spell one.
FileDeclaration supplied_declaration(const Declaration& supplied);

}  // namespace optype_collector::internal
