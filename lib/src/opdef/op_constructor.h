#pragma once

#include <cstddef>
#include <string_view>

#include "cpp/constants.h"
#include "cpp/outline.h"
#include "opdef/op_draft.h"

namespace optype_collector::internal {

/// Walks the constructor of an `OpDef` class, and the functions that it calls. It has one rule: a
/// statement that it cannot follow makes unknown what that statement could change. `conditions` is
/// how many `#if`s the `OP_ADD` is under. The work is subtracted from `steps_left`, which a file's
/// classes share.
OpDraft follow_constructor(const CppOutline& outline, const CppConstants& constants,
                           std::string_view class_name, std::size_t conditions,
                           std::size_t& steps_left);

}  // namespace optype_collector::internal
