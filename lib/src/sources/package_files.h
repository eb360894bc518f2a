#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "cann/layout.h"
#include "files/budget.h"
#include "model/declarations.h"
#include "model/package.h"
#include "sources/member.h"

namespace optype_collector::internal {

/// Reads the names in a built package's file with the reader of its role, and leaves their details
/// to be read into the package's `pool`. `budget` may be null, and `buffer` is scratch space. May
/// throw OverBudget.
Content read_declaring_file(const Member& member, const Match& match, Area area, Budget* budget,
                            const std::shared_ptr<DetailPool>& pool, std::string& buffer);

/// Reads only which CPU a shared library is for. A failure is returned in the result.
LibraryContent read_library(const Member& library);

/// A function for `Library::visit_exports`, which reads the symbols anew at each call.
std::function<void(const SymbolVisitor&)> export_reader(const Member& library);

/// Reads the APIs that `dlsym` would find through an API library: its own, and those of the
/// libraries that it links among `neighbours`, which are the other libraries in its folder.
LibraryContent read_api_library(const Member& library, std::vector<Member> neighbours);

}  // namespace optype_collector::internal
