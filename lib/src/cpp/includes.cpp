#include "cpp/includes.h"

#include <algorithm>
#include <set>

#include "cpp/expression.h"
#include "cpp/tokens.h"
#include "cpp/words.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

class UnitReader {
 public:
  UnitReader(HeaderParts parts, const WrapperTest& is_wrapper)
      : with_code_(parts == HeaderParts::macros_and_code), is_wrapper_(is_wrapper) {}

  TranslationUnit unit;

  // NOLINTBEGIN(misc-no-recursion): `include` bounds the depth.
  /// Adds a file's tokens and macros to the unit. `depth` is 0 for the file itself, and 1 for a
  /// header that it includes.
  void read(const CppFile& file, std::size_t depth) {
    constexpr std::size_t kMostTokens = 4'000'000;
    std::vector<Directive> passed;
    CppTokens tokens(file.text, &passed);
    // Skipping makes no tokens, but still fills `passed`, so the header's macros are kept.
    if (depth > 0 && !with_code_) tokens.skip_to(file.text.size());
    std::vector<std::uint32_t> outer;  // The branch around each `#if` that this file has open.
    const std::size_t start = unit.tokens.size();
    bool is_first = true;
    bool is_list = false;
    unit.lacks_header = unit.lacks_header || file.lacks_header;
    // The `#` only gets the loop started. The last round has no token, and takes the directives at
    // the end of the file.
    for (std::string_view token = "#"; !token.empty(); passed.clear()) {
      token = tokens.next();
      for (std::size_t at = 0; at < passed.size(); ++at) {
        const auto& [word, name, rest] = passed[at];
        if (starts_with(word, "if")) {
          outer.push_back(branch_);
          if (!is_first || !is_include_guard(passed, at)) open_branch(rest, /*first=*/0);
        } else if (word == "include") {
          if (depth == 0) include_line_ = tokens.line_of(word);
          include(file, passed[at], depth);
        } else {
          note_wrapper(passed[at], depth);
          apply_directive(passed[at], outer);
        }
        // A `#pragma once` may come before the include guard.
        is_first = is_first && word == "pragma";
      }
      if (unit.tokens.size() == kMostTokens) throw count_limit("tokens in a file", kMostTokens);
      // The null text asks whether the token is a wrapper by any of its definitions.
      const bool is_use = !wrappers_.empty() && is_wrapper_(token, {});
      is_list = is_list || (depth > 0 && is_use);
      has_use_ = has_use_ || is_use;
      if (!token.empty())
        unit.tokens.push_back({token, depth == 0 ? tokens.line_of(token) : 0, branch_});
    }
    // An `#if` that is left open must not reach into the file that includes this one.
    while (!outer.empty()) apply_directive({"endif", {}, {}}, outer);
    if (has_use_) unit.unused_wrapper = {};
    // A header that uses a wrapper counts as a list, whatever its suffix. Its names are reported at
    // the `#include`, since the tokens of a header have no line.
    if (!is_list) return;
    for (std::size_t at = start; at < unit.tokens.size(); ++at)
      unit.tokens[at].line = include_line_;
  }

 private:
  /// Whether the `#if` at `at`, which is a file's first directive, is its include guard. An
  /// `#ifndef X` around only `#define X 1` gives a default, and is no guard.
  [[nodiscard]] bool is_include_guard(const std::vector<Directive>& passed, std::size_t at) const {
    // `passed` ends at the next token, so here no directive follows at once, as a guard's `#define`
    // would.
    if (at + 1 == passed.size()) return false;
    const auto& [word, name, rest] = passed[at + 1];
    // A guard is `#ifndef X` or `#if !defined(X)`, and then the first `#define X`. If it gives `X`
    // a value, as in `#define ADD_H 1`, the name must have `_H`, and `#endif` must not come next.
    return (passed[at].word == "ifndef" || starts_with(trim(passed[at].rest), "!")) &&
           word == "define" && has_word(passed[at].rest, name) && !starts_with(rest, "(") &&
           unit.macros.count(name) == 0 &&
           (at + 2 == passed.size() || passed[at + 2].word != "endif" || is_blank(rest)) &&
           (is_blank(rest) || name.find("_H") < name.size());
  }

  static bool is_blank(std::string_view rest) { return CppTokens::of_directive(rest).empty(); }

  /// Tracks the wrappers that are defined. Once the file itself defines one, a header may use it,
  /// so the code of the headers is taken from there on.
  void note_wrapper(const Directive& directive, std::size_t depth) {
    if (directive.word == "undef" && depth == 0) wrappers_.erase(directive.name);
    if (directive.word != "define" || !is_wrapper_ || !is_wrapper_(directive.name, directive.rest))
      return;
    last_wrapper_ = directive.name;
    if (depth == 0) wrappers_.insert(directive.name);
    with_code_ = with_code_ || depth == 0;
  }

  /// Reads a header in place. If its code cannot be used, `kUnreadInclude` stands for it.
  void include(const CppFile& file, const Directive& directive, std::size_t depth) {
    constexpr std::size_t kDeepestInclude = 64;
    constexpr std::size_t kMostHeaderTokens = 400'000;
    const auto header = file.headers.find(directive.name);
    const std::size_t start = unit.tokens.size();
    const bool may_be_list = !wrappers_.empty() && is_list_name(directive.name);
    bool is_read = false;
    if (header != file.headers.end() && depth < kDeepestInclude) {
      // A header is read once, as if it had a guard, but a list is meant to be read again.
      const bool is_first_time = included_.insert(header->second).second;
      is_read = is_first_time || (may_be_list && depth == 0 && with_code_);
    }
    if (is_read) read(*header->second, depth + 1);
    int open_braces = 0;
    for (std::size_t at = start; at < unit.tokens.size(); ++at)
      open_braces += unit.tokens[at].text == "{" ? 1 : unit.tokens[at].text == "}" ? -1 : 0;
    if (is_read && with_code_ && open_braces == 0 && unit.tokens.size() < kMostHeaderTokens) return;
    // From here on, the code is not used. Only a header in quotes is looked for, so only that can
    // be missing. A list that is lost, or a missing header, may have used a wrapper to declare
    // names.
    const bool is_missing = header == file.headers.end() && is_string_literal(directive.name);
    const bool is_lost_list = may_be_list || (is_missing && is_list_name(directive.name));
    if (depth == 0 && is_lost_list && !last_wrapper_.empty() && unit.unread_list.line == 0)
      unit.unread_list = {last_wrapper_, include_line_};
    if (depth == 0 && is_missing && !wrappers_.empty())
      unit.unused_wrapper = {last_wrapper_, include_line_};
    // Code whose braces do not match would take the rest of the file into its last function. The
    // tokens are blanked and not removed, since macros and branches hold indexes into them.
    for (std::size_t at = start; at < unit.tokens.size(); ++at) unit.tokens[at].text = {};
    unit.tokens.push_back({kUnreadInclude, 0, branch_});
    // The tokenizer splits `<a/b.h>`, so its name is only the `<`, and the path is in the rest.
    const std::string_view path = directive.name == "<" ? directive.rest : directive.name;
    unit.unread_headers += path.substr(0, path.find_first_of("\\\r\n"));
    with_code_ = with_code_ && unit.tokens.size() < kMostHeaderTokens;
  }
  // NOLINTEND(misc-no-recursion)

  /// For any directive but `#if…` and `#include`. `outer` has the branch around each open `#if`.
  void apply_directive(const Directive& directive, std::vector<std::uint32_t>& outer) {
    const auto& [word, name, rest] = directive;
    if (word == "define" || word == "undef") {
      unit.macros[name].push_back(
          {word == "define" ? rest : std::string_view(), unit.tokens.size(), branch_});
    } else if (word == "pragma" && rest.find("_macro") < rest.size()) {
      // Only `push_macro` and `pop_macro` matter, so no other pragma is tokenized.
      push_or_pop(CppTokens::of_directive(rest));
    } else if ((word == "endif" || starts_with(word, "el")) && !outer.empty()) {
      // An include guard opened no branch, so it has none to end, and `first` is 0 for it.
      const std::uint32_t first = branch_ != outer.back() ? unit.branches[branch_].first : 0;
      if (first != 0) unit.branches[branch_].end = unit.tokens.size();
      branch_ = outer.back();
      if (word == "endif") {
        outer.pop_back();
      } else {
        open_branch({}, first);
      }
      if (first != 0 && word != "endif") ++sides_[first];
      // Only with an `#else` is one of the sides sure to be taken, so only then are they counted.
      if (first != 0 && word == "else") unit.branches[first].sides = 1 + sides_[first];
    }
  }

  /// `call` is what follows a `#pragma`, such as `push_macro("NAME")`.
  void push_or_pop(const std::vector<std::string_view>& call) {
    constexpr std::size_t kArgument = 2;
    if (call.size() <= kArgument || !is_string_literal(call[kArgument])) return;
    const std::string_view name = call[kArgument].substr(1, call[kArgument].size() - 2);
    std::vector<std::size_t>& pushed = pushed_[name];
    if (call[0] == "push_macro") pushed.push_back(unit.macros[name].size());
    if (call[0] != "pop_macro" || pushed.empty()) return;
    unit.macros[name].push_back({{}, unit.tokens.size(), branch_, pushed.back()});
    pushed.pop_back();
  }

  /// Enters one side of an `#if`. `first` is the branch of its first side, or 0 if this is that.
  void open_branch(std::string_view condition, std::uint32_t first) {
    constexpr std::size_t kDeepestBranch = 32;  // An expansion writes an `#if` for each level.
    unit.branches.push_back({std::min(unit.branches[branch_].depth + 1, kDeepestBranch), SIZE_MAX,
                             condition, branch_, first});
    branch_ = static_cast<std::uint32_t>(unit.branches.size() - 1);
    if (first == 0) unit.branches[branch_].first = branch_;
  }

  bool with_code_;
  const WrapperTest& is_wrapper_;
  std::set<std::string_view> wrappers_;  ///< those that the file itself has defined so far
  std::string_view last_wrapper_;        ///< also of a header
  bool has_use_ = false;                 ///< whether a wrapper was used after the file defined one
  std::uint32_t include_line_ = 0;       ///< of the file's own `#include` that is being read
  std::uint32_t branch_ = 0;
  std::map<std::uint32_t, std::uint32_t> sides_;  ///< how many have followed each first side
  std::map<std::string_view, std::vector<std::size_t>> pushed_;
  std::set<const CppFile*> included_;
};

}  // namespace

TranslationUnit read_unit(const CppFile& file, HeaderParts parts, const WrapperTest& is_wrapper) {
  UnitReader reader(parts, is_wrapper);
  reader.read(file, /*depth=*/0);
  return std::move(reader.unit);
}

}  // namespace optype_collector::internal
