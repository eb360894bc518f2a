#pragma once

// The preprocessor's work, in the order of its steps. Both sides of an `#if` count throughout.

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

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

/// A file's text, with the headers that were found for it.
struct CppFile {
  std::string text;
  std::map<std::string, const CppFile*, std::less<>> headers = {};  ///< by their quoted names
  bool lacks_header = false;  ///< one that it includes in quotes was not found
  std::size_t text_hash = 0;
};

/// Stands for an `#include` whose code is not among the tokens.
constexpr std::string_view kUnreadInclude = "#include";

/// A file with its headers in place, before any macro is expanded. It points into their texts.
struct TranslationUnit {
  struct Token {
    std::string_view text;
    std::uint32_t line = 0;  ///< 0 in a header
    std::uint32_t branch = 0;
    bool is_spent = false;      ///< it came out of the macro that it names
    bool is_undecided = false;  ///< it names a macro that was left as it stands
    bool may_be_macro = false;  ///< it is in capitals, and a missing header may define it
    bool is_guess = false;      ///< it was pasted together from such a word
  };
  /// One side of an `#if`. The first is the whole file, and an include guard makes none.
  struct Branch {
    std::size_t depth = 0;
    std::size_t end = SIZE_MAX;  ///< the token that follows it
    std::string_view condition = {};
    std::uint32_t outer = 0;  ///< the branch around it
    std::uint32_t first = 0;  ///< the first side of its `#if`
    std::uint32_t sides = 0;  ///< of a first side: how many its `#if` has, if one is an `#else`
  };
  struct Definition {
    std::string_view text;  ///< all after the name; null for an `#undef`
    std::size_t start = 0;  ///< the token that follows it
    std::uint32_t branch = 0;
    std::size_t restored = SIZE_MAX;  ///< for a `pop_macro`, how many definitions precede its push
  };

  std::vector<Token> tokens;
  std::vector<Branch> branches = {{}};
  std::unordered_map<std::string_view, std::vector<Definition>> macros;
  std::string unread_headers;  ///< their names, on one line
  bool lacks_header = false;
  /// The first include of a list that was not read, and a wrapper that is defined there.
  Token unread_list = {};
  /// The same for a missing header, if the file defines wrappers and nothing uses them.
  Token idle_wrapper = {};
};

/// Whether a macro leads to a declaration: with this text, or with any if the text is null.
using WrapperTest = std::function<bool(std::string_view name, std::string_view text)>;

/// Without `with_code`, headers give only their macros. A header that uses a wrapper after the file
/// has defined one is a list, whose tokens have the line of the `#include`. Throws InputError.
TranslationUnit read_unit(const CppFile& file, bool with_code, const WrapperTest& is_wrapper = {});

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

constexpr std::size_t kDeepestMacro = 200;
/// Of the tokens that macros make in all the readings of one file.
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

/// Takes what it makes from `tokens_left`. Throws InputError.
Expansion expand(const TranslationUnit& unit, MacroChoices& choices, std::size_t& tokens_left);

}  // namespace optype_collector::internal
