#pragma once

// A prototype tells CANN's graph engine of an operator. It is a chain of macros:
//
//   REG_OP(Add).INPUT(x, TensorType({DT_FLOAT})).OUTPUT(y, "T").OP_END_FACTORY_REG(Add)

#include <optional>
#include <string_view>

#include "cpp/tokens.h"
#include "model/declarations.h"
#include "opdef/values.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// Each Name of a `REG_OP(Name)`, with its line and offset. Throws InputError.
Declarations read_prototype_header(std::string_view text);

/// The signature of the prototype that the text starts with; nothing if it is malformed.
std::optional<Signature> read_prototype_signature(std::string_view text);

/// The same for tokens that stand just after `REG_OP`. Throws InputError.
std::optional<Signature> read_prototype_chain(CppTokens& tokens, const CppValues& values);

}  // namespace optype_collector::internal
