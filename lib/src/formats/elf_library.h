#pragma once

#include <string>

#include "formats/bytes.h"
#include "model/file_declaration.h"

namespace optype_collector::internal {

// A shared library is read as data, the way the dynamic loader finds its symbols: from the program
// headers, with no need of section headers. Memory stays small whatever its size.
// Both functions throw InputError.

/// The CPU that it is built for, such as `aarch64` or `x86_64`.
std::string read_library_cpu(Bytes& library);

/// Each Name for which it exports `aclnnNameGetWorkspaceSize`, sorted, without `aclnnInner…`.
Declarations read_library_apis(Bytes& library);

}  // namespace optype_collector::internal
