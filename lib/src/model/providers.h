#pragma once

#include <string>
#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// How an allow entry names a candidate, whatever that is called on this machine.
constexpr const char* kAnyCandidate = "@candidate";

/// An aclnn API clashes only with an aclnn API, and all other kinds clash with each other. The
/// exception is two registrations, since neither declares the operator that it is for.
inline bool kinds_clash(Kind left, Kind right) {
  return (left == Kind::aclnn) == (right == Kind::aclnn) &&
         (left != Kind::registration || right != Kind::registration);
}

/// Whether a name of this kind is an operator's, and so stands in lists and counts.
inline bool is_optype(Kind kind) { return kind != Kind::aclnn && kind != Kind::registration; }

/// Whether the kind has a kernel, as against only a prototype or an API.
inline bool is_implementation(Kind kind) { return is_optype(kind) && kind != Kind::prototype; }

/// Whether two packages are of one project, and so no rivals.
bool are_one_project(const Origin& left, const Origin& right);

/// Whether two providers of one name conflict.
bool are_rivals(const Provider& left, const Provider& right);

/// The first provider of each package, in load order.
std::vector<const Provider*> one_provider_per_package(const Resolution& resolution);

/// The first loaded provider whose kind clashes with `kind`, or null.
const Provider* first_loaded(const Resolution& resolution, Kind kind);

/// The first provider that is a candidate, or null.
const Provider* first_candidate(const Resolution& resolution);

/// Null if none wins.
inline const Provider* winner_of(const Resolution& resolution) {
  return resolution.winner ? &resolution.providers.at(*resolution.winner) : nullptr;
}

bool has_loaded_kernel(const Resolution& resolution);

/// Why a package is loaded where it is, or why it is not, as a phrase.
std::string describe(const Activation& activation);

}  // namespace optype_collector::internal
