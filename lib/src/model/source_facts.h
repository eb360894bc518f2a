#pragma once

#include <string>
#include <vector>

#include "optype_collector/declaration.h"

namespace optype_collector::internal {

/// A name, and where the source has it.
struct Mention {
  std::string name;
  Location location;
};

/// What a checkout's source holds besides declarations.
struct SourceFacts {
  /// The `OP_ADD` operators for AI Core whose class sets no tiling.
  std::vector<Mention> untiled_classes;
  /// Each `IMPL_OP_OPTILING` and `IMPL_OP`.
  std::vector<Mention> tilings;
  /// Each API that is the first argument of a macro, without `aclnn`; once for each file.
  std::vector<Mention> api_calls;
  /// The operators that have a `.Version` which cannot be read.
  std::vector<Mention> unread_versions;
  /// The other operators of which a part is not seen. That part may have a `.Version`.
  std::vector<Mention> partly_seen;
};

}  // namespace optype_collector::internal
