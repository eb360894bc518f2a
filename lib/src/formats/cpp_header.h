#pragma once

#include <optional>
#include <string_view>

#include "model/file_declaration.h"

namespace optype_collector::internal {

// These two throw InputError.

/// Each Name of `REG_OP(Name)`.
Declarations read_prototype_header(std::string_view text);

/// Each Name for which `aclnnNameGetWorkspaceSize` is declared. A call is no declaration.
Declarations read_aclnn_header(std::string_view text);

// These two take the text from a declaration's `offset` on. What is malformed is unknown.

std::optional<Signature> read_prototype_signature(std::string_view text);
std::optional<Parameters> read_api_parameters(std::string_view text);

/// The Name in `aclnnNameGetWorkspaceSize`, if `symbol` has that form.
std::optional<std::string_view> api_name_in(std::string_view symbol);

/// `Foo` for what a user types: `aclnnFoo` or `aclnnFooGetWorkspaceSize`.
std::optional<std::string> api_asked_for(std::string_view typed);

/// Whether the API is one that a build generates for a hand-written API of the same operator.
bool is_inner_api(std::string_view name);

}  // namespace optype_collector::internal
