#pragma once

#include <optional>
#include <string_view>

#include "cpp/tokens.h"
#include "model/declarations.h"
#include "opdef/values.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

// These two throw InputError.

/// Each Name of `REG_OP(Name)`.
Declarations read_prototype_header(std::string_view text);

/// Each Name for which `aclnnNameGetWorkspaceSize` is declared. A call is no declaration.
Declarations read_aclnn_header(std::string_view text);

// These two take the text from a declaration's `offset` on. What is malformed is unknown.

std::optional<Signature> read_prototype_signature(std::string_view text);
std::optional<Parameters> read_api_parameters(std::string_view text);

// Both read on from just after the declaration's first word, and throw InputError.

/// The signature that follows `REG_OP`.
std::optional<Signature> read_prototype_chain(CppTokens& tokens, const CppValues& values);

/// The parameters that follow `aclnnNameGetWorkspaceSize`.
std::optional<Parameters> read_parameter_list(CppTokens& tokens);

}  // namespace optype_collector::internal
