#pragma once

// The parts of a checkout that belong to it, and are not on disk.

#include <optional>
#include <string>
#include <vector>

#include "cann/source_layout.h"
#include "checkout/excludes.h"
#include "files/budget.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// The submodules that a `.gitmodules` above this folder on disk has below it, relative to it.
/// Throws InputError.
std::vector<std::string> submodules_from_above(const std::string& folder);

/// Who says that a folder is a submodule.
enum class SubmodulesBy {
  git,
  gitmodules,  ///< an entry whose folder is missing is a leftover, and is passed over
};

/// A gap for each of these submodules below `folder` that has no content, unless a checkout leaves
/// it out anyway. Throws OverBudget.
Diagnostics find_missing_submodules(const Member& folder, const std::vector<std::string>& paths,
                                    SubmodulesBy named_by, Excludes& excludes, Budget& budget);

/// The gap if a check would have read one of the files that a sparse checkout leaves out below
/// `folder`. `paths` are those files, relative to it. `source_folder` tells which files count as
/// source there.
std::optional<Diagnostic> find_sparse_gap(const Member& folder, const SourceFolder& source_folder,
                                          const std::vector<std::string>& paths,
                                          Excludes& excludes);

}  // namespace optype_collector::internal
