#pragma once

#include <vector>

#include "sources/member.h"

namespace optype_collector::internal {

/// Only the CPU of a shared library.
LibraryContent read_library(const Member& library);

/// What goes into `Library::visit_exports`.
std::function<void(const SymbolVisitor&)> export_reader(const Member& library);

/// All that `dlsym` would find in an API library, which is also what it needs of `neighbours`, the
/// libraries in its folder.
LibraryContent read_api_library(const Member& library, std::vector<Member> neighbours);

}  // namespace optype_collector::internal
