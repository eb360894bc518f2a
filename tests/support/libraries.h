#pragma once

#include <string>
#include <vector>

namespace optype_collector::testing {

/// What a small shared library holds. Each name stands for `aclnnNameGetWorkspaceSize`.
struct LibrarySpec {
  std::vector<std::string> defines;
  std::vector<std::string> calls = {};
  std::vector<std::string> needs = {};  ///< file names, which need not exist
};

/// Compiles it and marks it as for aarch64, like the install of a sandbox. Returns `path`.
std::string compile_library(const std::string& path, const LibrarySpec& spec);

/// The same for a library of any C++ code.
std::string compile_cpp_library(const std::string& path, const std::string& source);

}  // namespace optype_collector::testing
