#pragma once

#include <optional>

#include "cpp/values.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

// Both read on from just after the declaration's first word, and throw InputError.

/// The signature that follows `REG_OP`.
std::optional<Signature> read_prototype_chain(CppTokens& tokens, const CppValues& values);

/// The parameters that follow `aclnnNameGetWorkspaceSize`.
std::optional<Parameters> read_parameter_list(CppTokens& tokens);

}  // namespace optype_collector::internal
