#pragma once

#include <string>
#include <vector>

#include "formats/bytes.h"
#include "model/package.h"

namespace optype_collector::internal {

// A shared library is read as data, the way the dynamic loader finds its symbols: from the program
// headers, with no need of section headers. Memory stays small whatever its size.
// These functions throw InputError.

/// The CPU that it is built for, such as `aarch64` or `x86_64`.
std::string read_library_cpu(Bytes& library);

/// What a library defines and needs of aclnn. Each list but `needed` is sorted.
struct LibraryLinks {
  /// Each Name for which it exports `aclnnNameGetWorkspaceSize`, without `aclnnInner…`.
  Declarations apis;
  std::vector<std::string> needed;         ///< the libraries that it is linked with
  std::vector<std::string> inner_defined;  ///< `aclnnInner…` symbols, mangled or not
  std::vector<std::string> inner_needed;   ///< those that it uses and does not define
};

/// Reads its dynamic symbols, and the libraries that it needs.
LibraryLinks read_library_links(Bytes& library);

/// Visits the functions and objects that it exports, without weak ones such as inline functions.
void visit_strong_exports(Bytes& library, const SymbolVisitor& visit);

}  // namespace optype_collector::internal
