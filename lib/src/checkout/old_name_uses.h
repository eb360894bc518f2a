#pragma once

// Finds what is left of an operator's old name after a rename. A use *binds* the name if the build
// still declares or looks up something by it, as `OP_ADD(OldName)` does. Any other use only
// mentions it.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace optype_collector::internal {

/// A whole word that spells an operator's old name: `OldName`, `old_name` or one of its aclnn APIs.
struct OldNameUse {
  std::string_view word;
  std::string_view name;  ///< the old name that it spells
  /// What binds it: a macro, `A kernel`, `An API` or `OP_NAME`. Empty if it is only mentioned.
  std::string binder = {};
  std::size_t line = 0;
};

/// The language of a file, which decides what binds a name. In `other` nothing does.
enum class TextForm { cpp, cmake, other };

/// By their offsets in the text.
using OldNameUses = std::map<std::size_t, OldNameUse>;

/// Each use of the names, other than in C++ comments. Each name must be an identifier. The result
/// points into both `text` and `names`. Throws InputError.
OldNameUses find_old_name_uses(std::string_view text, TextForm form,
                               const std::vector<std::string>& names);

}  // namespace optype_collector::internal
