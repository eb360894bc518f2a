#pragma once

#include <cstddef>
#include <future>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/package.h"
#include "optype_collector/workspace.h"
#include "sources/search.h"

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

/// `--renamed`: searches the text files under each PATH for the old names. It runs while the
/// candidates are loaded, since each of the two lists folders on only one thread.
class OldNameSearch {
 public:
  /// `inputs` must outlive the search.
  OldNameSearch(const Inputs& inputs, const SearchOptions& options);

  /// What was found outside the built ones of the `candidates`, which are what the PATHs gave.
  Diagnostics finish(const std::vector<Package>& candidates);

 private:
  std::future<Diagnostics> found_;
};

}  // namespace optype_collector::internal
