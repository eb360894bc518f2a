#pragma once

#include <functional>
#include <memory>
#include <string>

#include "cann/layout.h"
#include "model/package.h"
#include "sources/budget.h"
#include "sources/read_queue.h"

namespace optype_collector::internal {

struct WalkOptions {
  Extent extent = Extent::every_kind;
  /// Takes a job for each file. If it is null, a file is read when it is first needed.
  ReadQueue* reads = nullptr;
  std::shared_ptr<Budget> budget = {};               ///< may be null
  std::function<bool(const Member&)> excludes = {};  ///< may be null
  /// Tells apart the sources of a built-in package that lies in several folders.
  std::string root_key = {};
};

/// Adds to `package` what the layout finds under `root`. This is the one definition of what a
/// package holds, for folders and archives, installed or not. May throw OverBudget.
void walk_package(const Member& root, Area area, const WalkOptions& options, Package& package);

/// Completes a custom package once its files are read: lets its library speak in place of its aclnn
/// headers, and takes the APIs of a package without operator lists for its operators.
void settle_package(Package& package);

}  // namespace optype_collector::internal
