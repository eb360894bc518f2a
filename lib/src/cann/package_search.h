#pragma once

#include <initializer_list>
#include <string>
#include <vector>

#include "util/diagnostics.h"

namespace optype_collector::internal {

/// The package folders found in one place. The built-in package is never among them.
struct PackageSearch {
  std::vector<std::string> folders;
  bool root_is_package = false;
  bool saw_builtin = false;
  Diagnostics gaps;
};

bool is_custom_package(const std::string& folder);

/// Searches the folders directly in `parent`, by name.
PackageSearch search_children(const std::string& parent);

/// Searches `root` itself, its children, then the children of each of `subfolders` that exists.
PackageSearch search_around(const std::string& root, std::initializer_list<const char*> subfolders);

/// The error for more packages than the limit.
Diagnostic too_many_packages();

}  // namespace optype_collector::internal
