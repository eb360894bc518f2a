#pragma once

#include <optional>
#include <string>
#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// A name as one file declares it. The file knows the kind and the SoC.
struct Declaration {
  std::string name;
  std::optional<Interface> interface;
};

using Declarations = std::vector<Declaration>;

}  // namespace optype_collector::internal
