#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// A whole word that spells an operator's old name: `OldName`, `old_name` or one of its aclnn APIs.
struct OldNameUse {
  std::string_view word;
  std::string_view name;
  std::string binder = {};  ///< such as the macro that takes it; empty if it is only mentioned
  std::size_t line = 0;
};

/// Which rules tell a binding from a mention.
enum class TextForm { cpp, cmake, other };

/// By their offsets in the text.
using OldNameUses = std::map<std::size_t, OldNameUse>;

/// Leaves out those in C++ comments. Each name must be an identifier. Throws InputError.
OldNameUses find_old_name_uses(std::string_view text, TextForm form,
                               const std::vector<std::string>& names);

}  // namespace optype_collector::internal
