#pragma once

#include <string>
#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

struct NamedInterface {
  std::string owner;  ///< what the phrases call it
  const Interface& shape;
};

/// How two interfaces differ, a phrase each. Empty if they are the same.
std::vector<std::string> interface_differences(const NamedInterface& first,
                                               const NamedInterface& other);

}  // namespace optype_collector::internal
