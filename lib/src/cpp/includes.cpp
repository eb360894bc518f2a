#include "cpp/includes.h"

#include <algorithm>
#include <set>

#include "cpp/tokens.h"
#include "cpp/words.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_include_guard(const Directive& condition, const Directive& next) {
  const bool is_negated = condition.word == "ifndef" || starts_with(trim(condition.rest), "!");
  return is_negated && next.word == "define" && has_word(condition.rest, next.name) &&
         (CppTokens::of_directive(next.rest).empty() || next.name.find("_H") < next.name.size());
}

class UnitReader {
 public:
  explicit UnitReader(bool with_code) : with_code_(with_code) {}

  TranslationUnit unit;

  // NOLINTBEGIN(misc-no-recursion): `include` bounds the depth.
  void read(const CppFile& file, std::size_t depth) {
    constexpr std::size_t kMostTokens = 4'000'000;
    std::vector<Directive> passed;
    CppTokens tokens(file.text, &passed);
    if (depth > 0 && !with_code_) tokens.skip_to(file.text.size());
    std::vector<std::uint32_t> outer;  // The branch around each `#if` that this file has open.
    for (std::string_view token = "#"; !token.empty(); passed.clear()) {
      token = tokens.next();
      for (std::size_t at = 0; at < passed.size(); ++at) {
        if (starts_with(passed[at].word, "if")) {
          outer.push_back(branch_);
          if (at + 1 == passed.size() || !is_include_guard(passed[at], passed[at + 1]))
            open_branch();
        } else if (passed[at].word == "include") {
          include(file, passed[at], depth);
        } else {
          obey(passed[at], outer);
        }
      }
      if (unit.tokens.size() == kMostTokens) throw count_limit("tokens in a file", kMostTokens);
      if (!token.empty())
        unit.tokens.push_back({token, depth == 0 ? tokens.line_of(token) : 0, branch_});
    }
    while (!outer.empty()) obey({"endif", {}, {}}, outer);
  }

 private:
  void include(const CppFile& file, const Directive& directive, std::size_t depth) {
    constexpr std::size_t kDeepestInclude = 64;
    constexpr std::size_t kMostHeaderTokens = 400'000;
    const auto header = file.headers.find(directive.name);
    const std::size_t start = unit.tokens.size();
    const bool is_read = header != file.headers.end() && depth < kDeepestInclude &&
                         included_.insert(header->second).second;
    if (is_read) read(*header->second, depth + 1);
    int open = 0;
    for (std::size_t at = start; at < unit.tokens.size(); ++at)
      open += unit.tokens[at].text == "{" ? 1 : unit.tokens[at].text == "}" ? -1 : 0;
    if (is_read && with_code_ && open == 0 && unit.tokens.size() < kMostHeaderTokens) return;
    // Code whose braces do not match would take the rest of the file into its last function.
    for (std::size_t at = start; at < unit.tokens.size(); ++at) unit.tokens[at].text = {};
    unit.tokens.push_back({kUnreadInclude, 0, branch_});
    const std::string_view path = directive.name == "<" ? directive.rest : directive.name;
    unit.unread_headers += path.substr(0, path.find_first_of("\\\r\n"));
    with_code_ = with_code_ && unit.tokens.size() < kMostHeaderTokens;
  }
  // NOLINTEND(misc-no-recursion)

  void obey(const Directive& directive, std::vector<std::uint32_t>& outer) {
    const auto& [word, name, rest] = directive;
    if (word == "define" || word == "undef") {
      unit.macros[name].push_back(
          {word == "define" ? rest : std::string_view(), unit.tokens.size(), branch_});
    } else if ((word == "endif" || starts_with(word, "el")) && !outer.empty()) {
      if (branch_ != outer.back()) unit.branches[branch_].end = unit.tokens.size();
      branch_ = outer.back();
      word == "endif" ? outer.pop_back() : open_branch();
    }
  }

  void open_branch() {
    constexpr std::size_t kDeepestBranch = 32;  // An expansion spells out each level at each turn.
    unit.branches.push_back({std::min(unit.branches[branch_].depth + 1, kDeepestBranch)});
    branch_ = static_cast<std::uint32_t>(unit.branches.size() - 1);
  }

  bool with_code_;
  std::uint32_t branch_ = 0;
  std::set<const CppFile*> included_;
};

}  // namespace

TranslationUnit read_unit(const CppFile& file, bool with_code) {
  UnitReader reader(with_code);
  reader.read(file, 0);
  return std::move(reader.unit);
}

}  // namespace optype_collector::internal
