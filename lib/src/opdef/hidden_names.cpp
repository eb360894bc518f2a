#include "opdef/hidden_names.h"

#include <map>
#include <utility>

#include "cpp/expression.h"
#include "cpp/words.h"
#include "model/spelling.h"
#include "opdef/forms.h"
#include "util/containers.h"

namespace optype_collector::internal {
namespace {

/// Whether a definition can start at this token: in no function or class, and in no value.
bool can_define(const CppOutline& outline, std::size_t at) {
  const Expression head = outline.head_before(at);
  const Expression tokens = outline.tokens();
  const std::size_t start = at - head.size();
  // The head starts after a `{`, so the `=` of `int a[] = {OP_ADD(…)}` is looked for before it.
  return outline.is_outermost(at) && !contains(head, "=") &&
         !(tokens[start - 1] == "{" && tokens[start - 2] == "=");
}

/// What has the word as one of its arguments; empty if nothing has. A file that is too large for an
/// outline gives the word itself, so that it stays suspect.
std::string_view callee_of(const CppOutline& outline, std::string_view word) {
  constexpr std::size_t kLongestCall = 256;
  const Expression tokens = outline.tokens();
  const std::size_t at = outline.index_of(word);
  if (!outline.is_whole()) return word;
  if (tokens[at - 1] != "(" && tokens[at - 1] != ",") return {};
  int depth = 0;
  for (std::size_t back = 1; back <= std::min(at, kLongestCall); ++back) {
    const std::string_view token = tokens[at - back];
    depth += token == ")" || token == "}" ? 1 : token == "(" || token == "{" ? -1 : 0;
    const std::string_view callee = tokens[at - back - 1];
    if (depth < 0) return token == "(" && is_identifier(callee) ? callee : std::string_view();
  }
  return {};
}

/// The file's classes that derive from `OpDef`, also through each other. In the namespace `ops`,
/// where operators are defined, a base that the file lacks is taken to derive from it too.
std::set<std::string_view> op_def_classes(const CppOutline& outline) {
  std::multimap<std::string_view, std::string_view> derived;
  for (const auto& [name, scope] : outline.classes()) {
    for (const std::string_view base : scope.bases) {
      const bool is_unseen =
          outline.classes().count(base) == 0 && outline.namespace_of(base) == "ops";
      derived.emplace(is_unseen ? "OpDef" : base, name);
    }
  }
  std::set<std::string_view> found;
  for (std::vector<std::string_view> pending = {"OpDef"}; !pending.empty();) {
    auto [each, last] = derived.equal_range(pending.back());
    for (pending.pop_back(); each != last; ++each) {
      if (found.insert(each->second).second) pending.push_back(each->second);
    }
  }
  return found;
}

/// Each rule here describes one way in which a macro can be seen to hide a name.
class HiddenNameFinder {
 public:
  HiddenNameFinder(const CppOutline& outline, const LineFinder& line_of, const Suspicions& file)
      : outline_(outline), line_of_(line_of), file_(file) {}

  void judge(std::string_view word) {
    const Expression rest = outline_.tokens().from(outline_.index_of(word));
    const bool is_called = rest[1] == "(";
    const std::string_view callee = callee_of(outline_, word);
    // It is the argument of a call that stands where a definition can.
    const bool is_given = !callee.empty() && can_define(outline_, outline_.index_of(callee));
    const std::string given = "is given " + std::string(word);
    if (file_.wrappers.count(word) != 0 && !is_called) {
      // The wrapper is handed to something that may call it, as in `EACH(MY_OP)`. The callee is
      // taken for a macro if it is in capitals, or if no type stands before it.
      if (is_given &&
          (is_in_capitals(callee) || outline_.head_before(outline_.index_of(callee)).empty()))
        add(callee, "is given the wrapper " + std::string(word));
    } else if (role_of(word) != WordRole::none && is_called) {
      // Another macro makes the name, as `NAME_OF` does in `OP_ADD(NAME_OF(Add))`.
      add(first_argument(rest), "makes the name that " + std::string(word) + " is given");
    } else if (role_of(word) != WordRole::none) {
      // A declaring macro is handed to something that may call it, as in `EACH(OP_ADD)`.
      if (is_given) add(callee, given);
    } else if (starts_with(word, kApiPrefix) || word == kApiEnding) {
      // A macro may define the API that it is given. But `TEST(aclnnFoo, works) {` defines a test,
      // and `MODULE(aclnn_ops, m) {` defines no API, since no capital follows `aclnn`.
      if (is_given && is_in_capitals(callee) && !contains(split(callee, '_'), "TEST") &&
          (word == kApiEnding || is_upper(word[kApiPrefix.size()])))
        add(callee, given + " where it may define that API");
    } else if (word != "OpDef" && (is_called || (is_given && !ends_with(word, "_ADD")))) {
      judge_by_name(word, rest);
    }
  }

  /// Finds each unknown macro that is given an `OpDef` class, as in `REGISTER(Add)`.
  void find_calls_given_classes() {
    const std::set<std::string_view> classes = op_def_classes(outline_);
    for (Expression rest : outline_.outside().declarations) {
      // A macro's call may need no semicolon, so several can start one statement.
      for (; is_identifier(rest[0]) && rest[1] == "("; rest = rest.from(rest.closer_of(1) + 1)) {
        // CANN's `REGISTER_TILING_DATA_CLASS` is given an operator's name too, but defines none.
        if (role_of(rest[0]) != WordRole::none || rest[0] == "REGISTER_TILING_DATA_CLASS") continue;
        for (const Expression argument : rest.inside(1).items()) {
          const std::string name(argument.name());
          if (classes.count(name) != 0)
            add(rest[0], "is given the OpDef class " + name + ", which has no OP_ADD", name);
        }
      }
    }
  }

  std::vector<HiddenName> found;

 private:
  /// `call` starts `MACRO ( argument`, so this is only the first token of the argument.
  static std::string_view first_argument(Expression call) { return call[2]; }

  /// Judges a macro of which only the name is suspect, such as `DEFINE_OP`. `rest` starts at that
  /// name. In a file that includes `OpDef` but has no `OP_ADD`, such a macro most likely takes its
  /// place, and `MY_OP_ADD` is likely to be one in any such file. Otherwise the call must stand
  /// where a definition can, and `DEFINE_OP(Add)` is excused if the project has `OP_ADD(Add)`.
  void judge_by_name(std::string_view word, Expression rest) {
    const bool is_likely = file_.has_op_def_header && sounds_like_wrapper(word);
    if (is_likely && (!file_.has_definitions || ends_with(word, "_OP_ADD"))) {
      add(word, "seems to define an operator");
    } else if (rest[1] == "(" && can_define(outline_, outline_.index_of(word)) &&
               (is_likely || outline_.namespace_of(word) == "ops")) {
      add(word, "seems to define an operator", first_argument(rest));
    }
  }

  void add(std::string_view macro, std::string reason, std::string_view unless_operator = {}) {
    // The line is 0 for a token of a header, whose uses are left out.
    if (const std::uint32_t line = line_of_(macro))
      found.push_back({line, std::string(macro), std::move(reason), std::string(unless_operator)});
  }

  const CppOutline& outline_;
  const LineFinder& line_of_;
  const Suspicions& file_;
};

}  // namespace

bool sounds_like_wrapper(std::string_view word) {
  // A name without `DEF` counts only if it ends as `MY_OP_ADD` or `ADD_OP` does. This quick test
  // also spares most words the split.
  if (word.find("DEF") == std::string_view::npos && !ends_with(word, "_OP_ADD") &&
      !ends_with(word, "ADD_OP"))
    return false;
  const std::vector<std::string_view> parts = split(word, '_');
  const auto has = [&](std::string_view part) { return contains(parts, part); };
  return has("OPDEF") || (has("OP") && (has("DEF") || has("DEFINE") || has("ADD")));
}

bool speaks_of_op_def(std::string_view text) {
  constexpr std::array<std::string_view, 3> kSigns = {"OpDef", kOpDefHeaders, "namespace ops"};
  return any(kSigns, [&](std::string_view sign) { return find_text(text, sign) < text.size(); });
}

bool is_suspect(std::string_view text, std::string_view word) {
  if (word == kApiEnding)
    // A bare `GetWorkspaceSize` as an argument may be pasted to an API's name by a macro.
    return ends_with(text_before(text, word), ",") || !callee_before(text, word).empty();
  if (word != "OpDef")
    return sounds_like_wrapper(word) || (ends_with(word, "_OP") && speaks_of_op_def(text));
  // `OpDef` is suspect as a base class, since a macro may register what derives from it.
  const std::string_view before = code_before(text, word);
  return ends_with(before, "public") || ends_with(before, ":");
}

bool is_in_head(CppTokens tokens) {
  constexpr std::size_t kLongestHead = 1024;  ///< in tokens
  std::size_t depth = 1;
  for (std::size_t count = 0; count < kLongestHead; ++count) {
    const std::string_view token = tokens.next();
    if (token.empty() || token == ";") break;
    // Further parentheses may stand before the body, as in `MACRO(name)(int x) {`.
    if (depth == 0 && token != "(") return token == "{";
    depth = token == "(" ? depth + 1 : token == ")" ? depth - 1 : depth;
  }
  return false;
}

bool stands_as_definition(const CppOutline& outline, std::string_view word) {
  const std::size_t at = outline.index_of(word);
  // CANN's has one argument, and starts its statement: `OP_ADD ( Name )`.
  const bool is_alone = outline.head_before(at).empty() && outline.tokens()[at + 3] == ")";
  return can_define(outline, at) || is_alone;
}

std::vector<HiddenName> find_hidden_names(const CppOutline& outline, const LineFinder& line_of,
                                          Suspicions suspicions) {
  const Expression tokens = outline.tokens();
  const std::set<std::string_view>& wrappers = suspicions.wrappers;
  // A wrapper that is an argument, as in `EACH(MY_OP)`, is a suspect whatever its name.
  for (std::size_t at = 0; at < tokens.size() && !wrappers.empty(); ++at) {
    if ((tokens[at + 1] == "," || tokens[at + 1] == ")") && wrappers.count(tokens[at]) != 0)
      suspicions.suspects.push_back(tokens[at]);
  }
  HiddenNameFinder finder(outline, line_of, suspicions);
  for (const std::string_view word : suspicions.suspects) finder.judge(word);
  finder.find_calls_given_classes();
  return std::move(finder.found);
}

}  // namespace optype_collector::internal
