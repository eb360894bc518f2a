#pragma once

// The `#define`s of a project: what one consists of, and which of them use each other.

#include <cstddef>
#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace optype_collector::internal {

/// One `#define`, taken apart.
struct Macro {
  /// `text` is all that follows the macro's name, and must outlive this. Throws InputError.
  explicit Macro(std::string_view text);

  /// Where the word stands among the parameters; `parameters.size()` if it is none.
  [[nodiscard]] std::size_t index_of(std::string_view word) const;

  /// Whether a call may give it so many arguments. Empty parentheses are none.
  [[nodiscard]] bool fits(std::size_t arguments) const;

  bool takes_arguments = false;
  bool is_variadic = false;  ///< its last parameter takes all further arguments
  std::vector<std::string_view> parameters;
  std::vector<std::string_view> body;  ///< `##` is one token
};

/// The texts that each macro of a project is defined with, in any of its files.
using MacroIndex = std::unordered_map<std::string_view, std::vector<std::string_view>>;

/// Adds to `names` each macro that uses one of them, however indirectly, also by pasting it
/// together with `##`. Throws InputError if they are too many.
void add_users(const MacroIndex& index, std::set<std::string_view>& names);

}  // namespace optype_collector::internal
