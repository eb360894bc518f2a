#pragma once

#include <functional>
#include <string_view>

#include "cpp/translation_unit.h"

namespace optype_collector::internal {

/// Whether a macro leads to a declaration: with this text, or with any if the text is null.
using WrapperTest = std::function<bool(std::string_view name, std::string_view text)>;

/// Without `with_code`, headers give only their macros. A header that uses a wrapper after the file
/// has defined one is a list, whose tokens have the line of the `#include`. Throws InputError.
TranslationUnit read_unit(const CppFile& file, bool with_code, const WrapperTest& is_wrapper = {});

}  // namespace optype_collector::internal
