#pragma once

#include <set>
#include <string_view>
#include <vector>

#include "cpp/tokens.h"

namespace optype_collector::internal {

/// What the macros of one file may do to an `OpDef`, also by way of each other.
class MacroEffects {
 public:
  /// Throws InputError.
  explicit MacroEffects(const std::vector<Macro>& macros);

  [[nodiscard]] bool is_defined(std::string_view name) const { return defined_.count(name) != 0; }

  /// Whether it expands to `this`, or to a method of an `OpDef` or of its parts.
  [[nodiscard]] bool touches_op_def(std::string_view name) const {
    return touching_.count(name) != 0;
  }

  /// Whether a statement that starts with this name surely leaves the `OpDef` alone: it logs, is a
  /// keyword, or is a macro of the file that calls nothing else.
  [[nodiscard]] bool is_harmless(std::string_view name) const;

 private:
  std::set<std::string_view> defined_;
  std::set<std::string_view> touching_;
  std::set<std::string_view> calling_;  ///< those that call something which is not harmless
};

}  // namespace optype_collector::internal
