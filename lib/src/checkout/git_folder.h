#pragma once

// The little that is read from git's own files without starting git. Each function takes
// the top of a work tree, and takes a file that cannot be read for an empty one.

#include <string>
#include <vector>

namespace optype_collector::internal {

/// Whether the repository's settings turn a sparse checkout on. Only git knows what it leaves out.
bool is_sparse_checkout(const std::string& top);

/// The commits that an uncommitted merge brings in, as whole object names. None outside a merge.
std::vector<std::string> commits_being_merged(const std::string& top);

/// The paths that `.gitmodules` names, relative to the top.
std::vector<std::string> registered_submodules(const std::string& top);

}  // namespace optype_collector::internal
