#pragma once

#include <cstddef>
#include <cstdint>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cpp/macro_choices.h"
#include "cpp/translation_unit.h"

namespace optype_collector::internal {

/// How deeply macros may lead to further macros.
constexpr std::size_t kDeepestMacro = 200;
/// How many tokens macros may make in all the readings of one file.
constexpr std::size_t kMostExpandedTokens = 2'000'000;

/// One reading of a file: C++ with its macros expanded, and an `#if` wherever the file has one.
struct Expansion {
  std::string text;
  /// For each line of the text, that of the outermost use in the file; 0 for a header's code.
  std::vector<std::uint32_t> lines;
  /// The first use that passed a limit, or gave a needed macro the wrong arguments. Each such use
  /// is left as it stands.
  std::string failed_macro;
  std::uint32_t failed_line = 0;
  std::string failure;  ///< as in "The macro X <failure>"
  /// The needed macros that stood somewhere with no arguments, each with its text.
  std::set<std::pair<std::string, std::string_view>> uncalled;
};

/// Expands the unit's macros with the present `choices`. It subtracts the tokens that it makes from
/// `tokens_left`. Throws InputError.
Expansion expand(const TranslationUnit& unit, MacroChoices& choices, std::size_t& tokens_left);

}  // namespace optype_collector::internal
