#pragma once

#include <functional>
#include <string_view>

#include "cpp/translation_unit.h"

namespace optype_collector::internal {

/// Whether a macro leads to a declaration: with this text, or with any if the text is null.
using WrapperTest = std::function<bool(std::string_view name, std::string_view text)>;

/// What is taken from the headers of a file.
enum class HeaderParts { macros, macros_and_code };

/// Puts the file's headers in place, and notes which side of an `#if` each token and `#define` is
/// on. The code of headers is also taken from where the file defines a wrapper: a header that uses
/// it is a *list* of operators, and its tokens get the line of the `#include`. Throws InputError.
TranslationUnit read_unit(const CppFile& file, HeaderParts parts,
                          const WrapperTest& is_wrapper = {});

}  // namespace optype_collector::internal
