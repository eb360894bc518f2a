#pragma once

#include <functional>
#include <string>
#include <vector>

#include "compare/comparison.h"
#include "optype_collector/resolution.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// Receives one provider from each of two packages, and how those two compare.
using PairVisitor = std::function<void(const Provider&, const Provider&, const Comparison&)>;

/// Visits each two packages that are rivals over the name. Once `kMaxComparedPairs` distinct pairs
/// have been compared, any further pair is visited with everything unread, unless it is with CANN.
void compare_pairs(const std::vector<Provider>& providers, const PairVisitor& visit);

/// The aspects that could not be read in a source. An edit there could make any difference.
std::vector<Aspect> hidden_by_source(const Resolution& resolution);

/// What an entry's `reviewed` must list to accept the conflict, sorted: each difference, and each
/// of those aspects.
std::vector<std::string> lines_to_review(const Resolution& resolution);

}  // namespace optype_collector::internal
