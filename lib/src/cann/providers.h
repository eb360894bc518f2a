#pragma once

#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// An aclnn API clashes only with an aclnn API; every other kind with every other.
inline bool kinds_clash(Kind left, Kind right) {
  return (left == Kind::aclnn) == (right == Kind::aclnn);
}

/// Whether the kind has a kernel, as against only a prototype or an API.
inline bool is_implementation(Kind kind) { return kind != Kind::prototype && kind != Kind::aclnn; }

/// The first provider of each package, in load order.
std::vector<const Provider*> one_provider_per_package(const Resolution& resolution);

/// The first loaded provider whose kind clashes with `kind`, or null.
const Provider* first_loaded(const Resolution& resolution, Kind kind);

bool has_loaded_kernel(const Resolution& resolution);

}  // namespace optype_collector::internal
