#pragma once

#include <string_view>

#include "cann/source_layout.h"
#include "opdef/cpp_source.h"

namespace optype_collector::internal {

/// The plain reading of one file of a checkout, whose name is `name`. Python, `.ini` and JSON give
/// the result of C++ that defines the same operators. Throws InputError.
CppSource read_source_file(std::string_view text, SourceFolder::FileForm form,
                           std::string_view name, const SourceFolder& folder);

/// Makes the operators AI CPU ones if the folder is for those, and drops the APIs of each AI CPU
/// operator, since the build generates none.
void settle_kinds(CppSource& source, const SourceFolder& folder);

}  // namespace optype_collector::internal
