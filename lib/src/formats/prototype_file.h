#pragma once

#include <string_view>

#include "model/declarations.h"

namespace optype_collector::internal {

/// The operators of an msOpGen prototype file, `[{"op": "Name"}, ...]`, each with its signature and
/// the parameters of its generated API. Throws InputError.
Declarations read_prototype_file(std::string_view text);

}  // namespace optype_collector::internal
