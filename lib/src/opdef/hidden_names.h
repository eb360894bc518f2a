#pragma once

// A macro that cannot be expanded may declare a name that we never see. A check must not pass in
// that case, so this finds the uses that look as if they do.

#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "cpp/outline.h"
#include "cpp/tokens.h"
#include "opdef/op_definitions.h"

namespace optype_collector::internal {

/// A use of a macro that may declare a name, and was not expanded.
struct HiddenName {
  std::uint32_t line = 0;
  std::string macro;
  std::string reason;                ///< as in "The macro X <reason>"
  std::string unless_operator = {};  ///< it hides nothing if the project has this `OP_ADD`
};

/// Whether a macro's name suggests that it defines an operator, as `DEFINE_OP` does. It goes by
/// whole parts of the name, since CANN's own `IMPL_OP_DEFAULT` defines none.
bool sounds_like_wrapper(std::string_view word);

/// Whether a word of interest that is none of CANN's macros or APIs is a *suspect*: one near which
/// a macro may hide a name. It is a quick test, and `find_hidden_names` is the judge.
bool is_suspect(std::string_view text, std::string_view word);

/// Whether a call is followed by a body, and so is the head of a function. `tokens` stand within
/// its parentheses. Throws InputError.
bool is_in_head(CppTokens tokens);

/// Whether this `OP_ADD` stands where CANN's can. Some projects have arithmetic of that name, which
/// takes two arguments and stands in a function or a value.
bool stands_as_definition(const CppOutline& outline, std::string_view word);

/// Whether the text shows any sign of CANN's `OpDef`. If so, each `OP_ADD` in it is CANN's.
bool speaks_of_op_def(std::string_view text);

/// What the reading of a file has seen that bears on hidden names.
struct Suspicions {
  std::vector<std::string_view> suspects;      ///< words of the text
  const std::set<std::string_view>& wrappers;  ///< those that stand in it with no arguments
  bool has_op_def_header = false;              ///< it includes CANN's definition of `OpDef`
  bool has_definitions = false;                ///< an `OP_ADD` was read in it
};

/// The uses of macros in the file that may declare a name. Those in its headers are left out.
std::vector<HiddenName> find_hidden_names(const CppOutline& outline, const LineFinder& line_of,
                                          Suspicions suspicions);

}  // namespace optype_collector::internal
