#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <utility>

#include "files/budget.h"
#include "model/declarations.h"
#include "model/package.h"
#include "sources/member.h"
#include "sources/place.h"
#include "sources/sightings.h"

namespace optype_collector::internal {

/// Whether the package has operator lists, or SoC folders for them. Source can have a folder called
/// `op_impl` too, so only this tells that the C++ in that folder is a build's copy.
bool has_operator_lists(const Package& package);

/// Adds the built packages of one PATH to its sightings, each with its name and with the clues
/// that later tell whose it is.
class PackageRecorder {
 public:
  /// Both must outlive it.
  PackageRecorder(Sightings& sightings, Budget& budget) : sightings_(sightings), budget_(budget) {}

  /// Adds what `walk_package` found in `member`, whose listing is `folder`, unless that is nothing.
  void add_package(const Member& member, const Folder& folder, const Place& place, Package package);

  /// Adds the operators of a Python file in a distribution. Unlike a wheel's C++, its Python is
  /// what runs, so it counts as one built package, named after the distribution. Throws OverBudget.
  void add_python_operators(const Member& file, const Place& place, Declarations found);

  /// Notes a second path to a folder. If that is `vendors/NAME`, the package in the folder takes
  /// that name, since it is installed under it.
  void note_alias(const Member& folder, FileId id);

 private:
  /// The index in `Sightings::left_out` of the folder with the `RECORD`, and the distribution's
  /// name.
  using DistributionKey = std::pair<std::size_t, std::string>;

  Sightings& sightings_;
  Budget& budget_;
  // The values of both maps are indexes into `Sightings::packages`.
  std::map<FileId, std::size_t> renamable_;  ///< the packages found outside a `vendors` folder
  std::map<DistributionKey, std::size_t> python_packages_;
};

}  // namespace optype_collector::internal
