#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "cpp/outline.h"
#include "cpp/tokens.h"
#include "model/declarations.h"

namespace optype_collector::internal {

/// Reads on from a function's name, and says whether parameters follow, and then a body or the
/// attribute `alias`. Throws InputError.
bool has_body(CppTokens tokens);

/// A quick test of whether a function that is defined at one of these names, which are in the order
/// of the text, could be `static` or a member.
bool may_have_private_apis(std::string_view text, const std::vector<std::string_view>& names);

/// The definition of `Qualifier::aclnn…`, which is an API if a header makes that a namespace.
struct QualifiedApi {
  std::string qualifier;
  FileDeclaration api;
};

/// Removes the APIs that no library can export, since they are `static` or members of a class.
/// `names` are their places in the text. Returns those that only look like members: classes are in
/// CamelCase, and namespaces seldom are.
std::vector<QualifiedApi> drop_private_apis(const CppOutline& outline,
                                            const std::vector<std::string_view>& names,
                                            Declarations& apis);

/// The namespaces of the text whose names look like a class's. Throws InputError.
std::vector<std::string> camel_case_namespaces(std::string_view text);

}  // namespace optype_collector::internal
