#pragma once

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
  std::string sign;                  ///< as in "The macro X <sign>"
  std::string unless_operator = {};  ///< it hides nothing if the project has this `OP_ADD`
};

/// Goes by whole parts of the name, since CANN's own `IMPL_OP_DEFAULT` defines no operator.
bool sounds_like_wrapper(std::string_view word);

/// Whether a word of interest that is none of CANN's macros or APIs may show a hidden name.
bool is_suspect(std::string_view text, std::string_view word);

/// Reads on from an argument, and says whether a body follows its call. Throws InputError.
bool is_in_head(CppTokens tokens);

// Projects have arithmetic called `OP_ADD`, which takes two arguments, in a function or a value.
// The word is CANN's if either of these holds.

bool stands_as_definition(const CppOutline& outline, std::string_view word);
bool speaks_of_op_def(std::string_view text);

/// Judges the suspects, which are words of the text. `wrappers` stand in it with no arguments.
/// `has_header` says that it includes CANN's `op_def` headers.
std::vector<HiddenName> find_hidden_names(const CppOutline& outline, const LineFinder& line_of,
                                          std::vector<std::string_view> suspects,
                                          const std::set<std::string_view>& wrappers,
                                          bool has_header, bool has_definitions);

}  // namespace optype_collector::internal
