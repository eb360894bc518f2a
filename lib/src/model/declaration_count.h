#pragma once

#include <cstddef>

#include "model/diagnostics.h"
#include "model/input_limits.h"

namespace optype_collector::internal {

/// Stops a reader before a small file of endless names fills the memory. An attribute takes as much
/// room as a name, so it counts as one.
class DeclarationCount {
 public:
  /// Throws InputError past the limit.
  void add(std::size_t more) {
    count_ += more;
    if (count_ > kMaxDeclarations) throw count_limit("declarations", kMaxDeclarations);
  }

 private:
  std::size_t count_ = 0;
};

}  // namespace optype_collector::internal
