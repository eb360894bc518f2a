#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "cpp/macros.h"
#include "cpp/translation_unit.h"

namespace optype_collector::internal {

/// How a word bears on the names that a file declares. That decides whether it is expanded.
enum class Bearing {
  none,            ///< as a macro, it is expanded only where it has one certain definition
  never_expanded,  ///< the reader understands it as it stands
  declares,        ///< it is never expanded either, and its first argument is a name
  needed,  ///< it can change a name, so it is expanded with each definition that it may have
};

/// Where the definition of a macro may come from.
enum class MacroSources {
  unit,              ///< the file and the headers that were found for it
  unit_and_project,  ///< also any other file, where the unit has no certain definition
};

/// Decides which definition a macro has at each use. Both sides of an `#if` count, so a macro can
/// have several. A file then has several *readings*: one for each choice of definitions for the
/// *needed* macros, which are those that can change a name. Expand the file, call `advance`, and
/// repeat until no reading is left.
class MacroChoices {
 public:
  using Rule = std::function<Bearing(std::string_view word)>;

  /// `unit` and `project` must outlive this.
  MacroChoices(const TranslationUnit& unit, const MacroIndex& project, Rule rule,
               MacroSources sources)
      : bearing_of(std::move(rule)), unit_(unit), project_(project), sources_(sources) {}

  /// One use of a word.
  struct Use {
    std::string_view name;
    std::size_t position = 0;  ///< among the unit's tokens
    std::size_t call = 0;      ///< the position of the outermost call around it
    bool is_nested = false;    ///< another macro led to it
  };

  struct Answer {
    std::string_view text = {};  ///< null if the word stays as it is
    bool is_undecided = false;   ///< it is a macro, and `need` would have it expanded
    std::vector<std::string_view> alternatives = {};  ///< the texts that other readings take
  };
  /// The definition that the word has in the present reading.
  Answer look_up(const Use& use);

  /// Marks an undecided macro as needed, since it turns out to make a name. The reading must then
  /// start again.
  void need(std::string_view name) { needed_.emplace(name); }
  [[nodiscard]] bool is_needed(std::string_view name) const;
  [[nodiscard]] std::size_t count_needed() const { return needed_.size(); }
  /// Whether a needed macro was met that the project defines, and the unit does not for certain. A
  /// reading with `MacroSources::unit_and_project` may then find more.
  [[nodiscard]] bool project_may_add_names() const { return project_may_add_names_; }

  /// The unit's own macros that were left as they stand somewhere.
  [[nodiscard]] const std::set<std::string_view>& undecided() const { return undecided_; }

  /// Starts again, for a file with too many combinations. From now on each outermost call goes
  /// through its own choices, and all of them advance at once. That finds each name in fewer
  /// readings, but two calls may then disagree on a macro.
  void vary_calls_apart();
  /// Moves on to the next reading, and returns the macro that differs in it; empty if none is left.
  std::string advance();

  const Rule bearing_of;

 private:
  /// Which of its `count` definitions a macro has in the present reading.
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
  /// The definitions that a macro may have at one place, newest first.
  struct InForce {
    std::vector<std::string_view> texts;
    bool is_settled = false;  ///< one of the unit's `#define`s or `#undef`s holds for certain
    bool has_undef = false;
    bool has_default = false;  ///< one is under a test of the macro itself, as in `#ifndef X`
  };

  [[nodiscard]] InForce definitions_at(std::string_view name, std::size_t position) const;

  const TranslationUnit& unit_;
  const MacroIndex& project_;
  MacroSources sources_;
  bool project_may_add_names_ = false;
  std::set<std::string, std::less<>> needed_;
  std::set<std::string_view> undecided_;
  bool are_calls_apart_ = false;
  std::map<std::size_t, Round> rounds_;  ///< by call, or else only one, at 0
};

}  // namespace optype_collector::internal
