#pragma once

#include <string>
#include <vector>

#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// What one package knows of a name. Either pointer may be null.
struct ComparedSide {
  std::string owner;  ///< what the phrases call it
  const Signature* signature = nullptr;
  const Parameters* parameters = nullptr;
};

struct Difference {
  Aspect aspect;
  std::string phrase;  ///< for people
};

struct SignatureComparison {
  std::vector<Aspect> compared;         ///< sorted
  std::vector<Difference> differences;  ///< the worst first
};

/// The one comparison. What either side does not know is no difference.
SignatureComparison compare_signatures(const ComparedSide& left, const ComparedSide& right);

}  // namespace optype_collector::internal
