#pragma once

#include <optional>
#include <string>

#include "model/declarations.h"
#include "opdef/op_draft.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// Each aclnn API that CANN's build generates for the operator, without a line: one for each
/// `.Version`, and one that takes tensors in place of the arrays that `.ValueDepend` asks for.
Declarations generated_apis(const std::string& optype, const OpDraft& draft);

/// The parameters of the API that is generated for this signature, if the operator has no
/// `.Version` and no `.ValueDepend`. Nothing if they are unknown.
std::optional<Parameters> generated_parameters(const Signature& signature);

}  // namespace optype_collector::internal
