#pragma once

// The aclnn API called Name is declared as the C function `aclnnNameGetWorkspaceSize`.

#include <optional>
#include <string_view>

#include "cpp/tokens.h"
#include "model/declarations.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// Each API that the text declares, with its line and offset. A call is no declaration. Throws
/// InputError.
Declarations read_aclnn_header(std::string_view text);

/// The parameter types of the API whose name the text starts with, without the two that end every
/// API. Nothing if one of them is unknown, or the text is malformed.
std::optional<Parameters> read_api_parameters(std::string_view text);

/// The same for tokens that stand just after the API's name. Throws InputError.
std::optional<Parameters> read_parameter_list(CppTokens& tokens);

}  // namespace optype_collector::internal
