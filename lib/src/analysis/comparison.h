#pragma once

#include <functional>
#include <vector>

#include "model/layers.h"

namespace optype_collector::internal {

/// What either side does not know is no difference, and makes its aspect unread.
struct Comparison {
  std::vector<Aspect> compared;
  std::vector<Aspect> unread;
  Differences differences;  ///< whose sides name no package yet
};

/// The one comparison, for source, builds, snapshots and the catalog alike. Each layer is compared
/// only with its like. The aspects are sorted, and breaking differences come first.
Comparison compare_layers(const Layers& left, const Layers& right);

bool has_breaking_difference(const Comparison& comparison);

/// Is given a provider of each of two packages, and how the two compare.
using PairVisitor = std::function<void(const Provider&, const Provider&, const Comparison&)>;

/// Visits each two packages that are rivals over the name. Past the limit on distinct
/// declarations, a pair has nothing compared.
void compare_pairs(const std::vector<Provider>& providers, const PairVisitor& visit);

/// The aspects that could not be read in a source. An edit there could make any difference.
std::vector<Aspect> hidden_by_source(const Resolution& resolution);

/// What an entry's `reviewed` must list to accept the conflict, sorted: each difference, and each
/// of those aspects.
std::vector<std::string> lines_to_review(const Resolution& resolution);

// The parts of the one comparison, which is `compare_layers`. Each adds to `result`.

/// Inputs and outputs, and then their dtypes if those two agree.
void compare_operands(const Signature& left, const Signature& right, Comparison& result);

/// The types, defaults and relative order of the attributes that both sides name.
void compare_shared_attributes(const Signature& left, const Signature& right, Comparison& result);

/// The same, after the attributes that only one side names.
void compare_attributes(const Signature& left, const Signature& right, Comparison& result);

/// Either may be null.
void compare_parameters(const Parameters* left, const Parameters* right, Comparison& result);

}  // namespace optype_collector::internal
