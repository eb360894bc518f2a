#pragma once

// The preprocessor's work, in the order of its steps. Both sides of an `#if` count throughout.

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "cpp/translation_unit.h"

namespace optype_collector::internal {

/// One `#define`, taken apart.
struct Macro {
  /// `text` is all that follows its name. Throws InputError.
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

/// Adds each macro that uses one of the names, however indirectly, also by pasting it together.
/// Throws InputError if they are too many.
void add_users(const MacroIndex& index, std::set<std::string_view>& names);

/// What a word has to do with the names that a file declares.
enum class Bearing {
  none,      ///< as a macro, it is expanded only where it has one certain definition
  kept,      ///< it is never expanded
  declares,  ///< it is never expanded, and its first argument is a name
  needed,    ///< it is expanded with each definition that it may have
};

/// Decides which definition a macro has. Both sides of an `#if` count, so a file can have several
/// readings: one for each choice of definitions for the macros that are needed.
class MacroChoices {
 public:
  using Rule = std::function<Bearing(std::string_view word)>;

  /// If `borrows`, the project lends its definitions of the macros that the unit lacks.
  MacroChoices(const TranslationUnit& unit, const MacroIndex& project, Rule rule, bool borrows)
      : bearing_of(std::move(rule)), unit_(unit), project_(project), borrows_(borrows) {}

  struct Answer {
    std::string_view text = {};  ///< null if the word stays as it is
    bool is_undecided = false;   ///< it is a macro, and `need` would have it expanded
    std::vector<std::string_view> alternatives = {};  ///< the texts that other readings take
  };
  /// For a use at this token of the unit. `call` is where the outermost call around it starts.
  /// `is_nested` says that another macro led to it.
  Answer look_up(std::string_view name, std::size_t position, std::size_t call, bool is_nested);

  /// For an undecided macro that turns out to make a name. The reading must then start again.
  void need(std::string_view name) { needed_.emplace(name); }
  [[nodiscard]] bool is_needed(std::string_view name) const;
  [[nodiscard]] std::size_t count_needed() const { return needed_.size(); }
  /// Whether a needed macro was met that only the project defines.
  [[nodiscard]] bool could_borrow() const { return could_borrow_; }

  /// The unit's own macros that were left as they stand somewhere.
  [[nodiscard]] const std::set<std::string_view>& undecided() const { return undecided_; }

  /// Starts again, and lets all outermost calls go through their choices side by side. That finds
  /// each name in fewer readings, but two calls may then disagree on a macro.
  void vary_calls_apart();
  /// Moves on to the next reading, and returns the macro that differs in it; empty if none is left.
  std::string advance();

  const Rule bearing_of;

 private:
  struct Choice {
    std::string name;
    std::size_t taken = 0;
    std::size_t count = 1;
  };

  /// The choices of one call, or of the whole unit, in the order in which they were met.
  struct Round {
    std::vector<Choice> choices;
    bool is_done = false;
  };
  struct InForce {
    std::vector<std::string_view> texts;
    bool is_settled = false;  ///< one of the unit's `#define`s or `#undef`s holds for certain
    bool has_undef = false;
    bool has_default = false;  ///< one is under a test of the macro itself
  };

  [[nodiscard]] InForce definitions_at(std::string_view name, std::size_t position) const;

  const TranslationUnit& unit_;
  const MacroIndex& project_;
  bool borrows_;
  bool could_borrow_ = false;
  std::set<std::string, std::less<>> needed_;
  std::set<std::string_view> undecided_;
  bool are_calls_apart_ = false;
  std::map<std::size_t, Round> rounds_;
};

}  // namespace optype_collector::internal
