#pragma once

// Tells the aclnn functions that a file defines and exports from those that it only declares, or
// that are private to it.

#include <string>
#include <string_view>
#include <vector>

#include "cpp/outline.h"
#include "cpp/tokens.h"
#include "model/declarations.h"

namespace optype_collector::internal {

/// Whether a function is defined here: its parameters are followed by a body, or by the attribute
/// `alias`. `tokens` stand just after its name. Throws InputError.
bool has_body(CppTokens tokens);

/// False if none of the functions can be `static` or a member, which spares the file an outline.
/// `names` point at their names in the text, in its order.
bool may_have_private_apis(std::string_view text, const std::vector<std::string_view>& names);

/// The definition of `Qualifier::aclnn…`, which is an API if a header makes that a namespace.
struct QualifiedApi {
  std::string qualifier;
  FileDeclaration api;
};

/// Removes the APIs that no library can export, since they are `static` or members of a class.
/// `names` point at their names in the text. An API whose qualifier the file does not declare is
/// removed too if that is in CamelCase, as classes are and namespaces seldom are. Those are
/// returned, since another file may show the qualifier to be a namespace.
std::vector<QualifiedApi> drop_private_apis(const CppOutline& outline,
                                            const std::vector<std::string_view>& names,
                                            Declarations& apis);

/// The namespaces of the text whose names look like a class's. Throws InputError.
std::vector<std::string> camel_case_namespaces(std::string_view text);

}  // namespace optype_collector::internal
