#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "formats/op_definitions.h"
#include "model/file_declaration.h"

namespace optype_collector::internal {

/// What one C++ file of a checkout says about operators.
struct CppSource {
  std::vector<OpDefinition> definitions;
  Declarations prototypes;               ///< each `REG_OP`, whether or not the project ships it
  Declarations apis;                     ///< aclnn APIs that are defined here, with a body
  std::vector<std::string> implemented;  ///< the argument of each `IMPL_OP…`
  std::vector<std::string> wrappers;     ///< macros whose body has `OP_ADD`
  /// Macros that seem to define an operator, going by their name, such as `FOREACH_OPDEF`: the
  /// calls in a file that has no `OP_ADD`, and the `#define`s.
  Declarations likely_wrapper_calls;
  std::vector<std::string> likely_wrapper_defines;
};

/// Lexes only if the text holds a word of interest. Throws InputError.
CppSource read_cpp_source(std::string_view text);

/// Only the macros whose body has `OP_ADD`. Throws InputError.
std::vector<std::string> read_wrappers(std::string_view text);

/// The line where the code or another macro first uses this macro; 0 if none does.
/// Throws InputError.
std::uint32_t find_macro_use(std::string_view text, std::string_view macro);

}  // namespace optype_collector::internal
