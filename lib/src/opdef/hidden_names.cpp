#include "opdef/hidden_names.h"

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
  return outline.is_outermost(at) && !contains(head, "=") &&
         !(tokens[start - 1] == "{" && tokens[start - 2] == "=");
}

/// What has the word as one of its arguments; empty if nothing has.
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

/// The file's classes that derive from `OpDef`, also through each other. In `OP_ADD`'s namespace,
/// a base that the file lacks may well do so too.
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

}  // namespace

bool sounds_like_wrapper(std::string_view word) {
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
    return ends_with(text_before(text, word), ",") || !callee_before(text, word).empty();
  if (word != "OpDef")
    return sounds_like_wrapper(word) || (ends_with(word, "_OP") && speaks_of_op_def(text));
  const std::string_view before = code_before(text, word);
  return ends_with(before, "public") || ends_with(before, ":");
}

bool is_in_head(CppTokens tokens) {
  constexpr std::size_t kLongestHead = 1024;  ///< in tokens
  std::size_t depth = 1;
  for (std::size_t count = 0; count < kLongestHead; ++count) {
    const std::string_view token = tokens.next();
    if (token.empty() || token == ";") break;
    if (depth == 0 && token != "(") return token == "{";
    depth = token == "(" ? depth + 1 : token == ")" ? depth - 1 : depth;
  }
  return false;
}

bool stands_as_definition(const CppOutline& outline, std::string_view word) {
  const std::size_t at = outline.index_of(word);
  const bool is_alone = outline.head_before(at).empty() && outline.tokens()[at + 3] == ")";
  return can_define(outline, at) || is_alone;
}

std::vector<HiddenName> find_hidden_names(const CppOutline& outline, const LineFinder& line_of,
                                          std::vector<std::string_view> suspects,
                                          const std::set<std::string_view>& wrappers,
                                          bool has_header, bool has_definitions) {
  const Expression tokens = outline.tokens();
  for (std::size_t at = 0; at < tokens.size() && !wrappers.empty(); ++at) {
    if ((tokens[at + 1] == "," || tokens[at + 1] == ")") && wrappers.count(tokens[at]) != 0)
      suspects.push_back(tokens[at]);
  }
  std::vector<HiddenName> found;
  const auto add = [&](std::string_view macro, std::string sign, std::string_view unless = {}) {
    if (const std::uint32_t line = line_of(macro))
      found.push_back({line, std::string(macro), std::move(sign), std::string(unless)});
  };
  for (const std::string_view word : suspects) {
    const std::size_t at = outline.index_of(word);
    const std::string_view callee = callee_of(outline, word);
    const bool is_given = !callee.empty() && can_define(outline, outline.index_of(callee));
    const std::string given = "is given " + std::string(word);
    if (wrappers.count(word) != 0 && tokens[at + 1] != "(") {
      if (is_given &&
          (is_in_capitals(callee) || outline.head_before(outline.index_of(callee)).empty()))
        add(callee, "is given the wrapper " + std::string(word));
    } else if (role_of(word) != WordRole::none && tokens[at + 1] == "(") {
      add(tokens[at + 2], "makes the name that " + std::string(word) + " is given");
    } else if (role_of(word) != WordRole::none) {
      if (is_given) add(callee, given);
    } else if (starts_with(word, kApiPrefix) || word == kApiEnding) {
      // `TEST(aclnnFoo, works) {` defines a test, and `MODULE(aclnn_ops, m) {` no API.
      if (is_given && is_in_capitals(callee) && !contains(split(callee, '_'), "TEST") &&
          (word == kApiEnding || is_upper(word[kApiPrefix.size()])))
        add(callee, given + " where it may define that API");
    } else if (word != "OpDef" &&
               (tokens[at + 1] == "(" || (is_given && !ends_with(word, "_ADD")))) {
      // Only its name is suspect, as `DEFINE_OP` is. If the file has operators anyway, the call
      // must stand where a definition can, and be about another name.
      const bool is_likely = has_header && sounds_like_wrapper(word);
      if (is_likely && (!has_definitions || ends_with(word, "_OP_ADD"))) {
        add(word, "seems to define an operator");
      } else if (tokens[at + 1] == "(" && can_define(outline, at) &&
                 (is_likely || outline.namespace_of(word) == "ops")) {
        add(word, "seems to define an operator", tokens[at + 2]);
      }
    }
  }
  const std::set<std::string_view> classes = op_def_classes(outline);
  for (Expression rest : outline.outside().declarations) {
    // A macro's call may need no semicolon, so several can start one statement.
    for (; is_identifier(rest[0]) && rest[1] == "("; rest = rest.from(rest.closer_of(1) + 1)) {
      if (role_of(rest[0]) != WordRole::none || rest[0] == "REGISTER_TILING_DATA_CLASS") continue;
      for (const Expression argument : rest.inside(1).items()) {
        const std::string name(argument.name());
        if (classes.count(name) != 0)
          add(rest[0], "is given the OpDef class " + name + ", which has no OP_ADD", name);
      }
    }
  }
  return found;
}

}  // namespace optype_collector::internal
