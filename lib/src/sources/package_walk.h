#pragma once

#include <functional>
#include <map>
#include <memory>
#include <string>

#include "cann/layout.h"
#include "files/budget.h"
#include "model/package.h"
#include "sources/member.h"
#include "sources/read_queue.h"

namespace optype_collector::internal {

struct WalkOptions {
  Extent extent = Extent::every_kind;
  /// Takes a job for each file. If it is null, a file is read when it is first needed.
  ReadQueue* reads = nullptr;
  std::shared_ptr<Budget> budget = {};               ///< may be null
  std::function<bool(const Member&)> excludes = {};  ///< may be null
  /// A built-in package can lie in several folders. This key marks the files of the one being
  /// walked.
  std::string root_key = {};
  /// A cache of the listings of the root and of its subfolders, by path, so that the caller need
  /// not list them again. May be null.
  std::map<std::string, Folder>* listings = nullptr;
};

/// Whether the folder has one of the subfolders that make it a package.
bool holds_package(const Folder& folder);

/// Whether it lies directly in a folder called `vendors`, where installers put packages.
bool is_in_vendors(const Member& member);

/// The name of the package in this folder. At an archive's root, that is the archive's stem.
std::string package_name_of(const Member& folder);

/// Sets the package's name, its path and, on disk, what tells it from other paths to its folder.
void identify_package(const Member& folder, FileId id, Package& package);

/// Adds to `package` what the layout finds under `root`. This is the one definition of what a
/// package holds, for folders and archives, installed or not. May throw OverBudget.
void walk_package(const Member& root, Area area, const WalkOptions& options, Package& package);

}  // namespace optype_collector::internal
