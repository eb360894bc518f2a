#include "opdef/api_definitions.h"

#include <set>
#include <utility>

#include "cpp/expression.h"
#include "cpp/words.h"
#include "model/spelling.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

/// The names that follow these keywords, with each part of `a::b`.
std::set<std::string_view> names_after(Expression tokens,
                                       std::initializer_list<std::string_view> keywords) {
  std::set<std::string_view> names;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (!contains(keywords, tokens[at])) continue;
    names.insert(tokens[++at]);
    for (; tokens[at + 1] == "::"; at += 2) names.insert(tokens[at + 2]);
  }
  return names;
}

bool is_camel_case(std::string_view name) {
  return !name.empty() && is_upper(name[0]) && any(name, is_lower);
}

}  // namespace

bool has_body(CppTokens tokens) {
  constexpr std::size_t kMostNames = 16;
  std::string_view first = tokens.next();
  // The name may stand in parentheses, as in `(aclnnAddGetWorkspaceSize)(…)`. A macro may stand for
  // the parameters, as in `aclnnAddGetWorkspaceSize PARAMS {`.
  if (first == ")") {
    first = tokens.next();
    if (first != "(") return false;
  }
  if (first != "(" && !is_macro_name(first)) return false;
  std::size_t directives_at_close = tokens.directives_passed();
  std::size_t depth = first == "(" ? 1 : 0;
  std::size_t names = 0;
  for (std::string_view token; !(token = tokens.next()).empty() && token != ";";) {
    // `__attribute__((alias("f")))` defines the function with no body.
    if ((depth == 0 && token == "{") || (token == "alias" && tokens.previous(3) == "__attribute__"))
      return true;
    // The other side of an `#if` may close the list once more, so anything can follow a directive.
    const bool may_follow = is_identifier(token) || token == "(" || token == "->" || token == "::";
    if (depth == 0 && !may_follow && tokens.directives_passed() == directives_at_close) break;
    // Both sides of an `#if` may also open a list, and then it never closes.
    if (token == "{" && tokens.previous(1) == ")" &&
        tokens.directives_passed() > directives_at_close)
      return true;
    // Each side of an `#if` may name an API for one body. Without a limit, a file of nothing but
    // names would take quadratic time.
    if (api_name_in(token)) ++names;
    if (names > kMostNames) break;
    if (token == "(") ++depth;
    if (token == ")" && depth > 0) {
      --depth;
      if (depth == 0) directives_at_close = tokens.directives_passed();
    }
  }
  return false;
}

bool may_have_private_apis(std::string_view text, const std::vector<std::string_view>& names) {
  constexpr std::size_t kLongestHead = 256;
  if (names.empty()) return false;
  for (const std::string_view name : names) {
    std::string_view head = text_before(text, name);
    head.remove_prefix(head.size() - std::min(head.size(), kLongestHead));
    head.remove_prefix(head.find_last_of(";{}") + 1);
    if (ends_with(head, "::") || has_word(head, "static")) return true;
  }
  // A function can be defined inside a class only if a class has begun before it.
  const std::string_view before = text_before(text, names.back());
  return has_word(before, "class") || has_word(before, "struct");
}

std::vector<QualifiedApi> drop_private_apis(const CppOutline& outline,
                                            const std::vector<std::string_view>& names,
                                            Declarations& apis) {
  // With unbalanced brackets, the outline cannot tell what is in a class, so every API is kept.
  if (!outline.is_balanced()) return {};
  const Expression tokens = outline.tokens();
  const std::set<std::string_view> namespaces = names_after(tokens, {"namespace"});
  const std::set<std::string_view> classes = names_after(tokens, {"class", "struct"});
  std::vector<QualifiedApi> doubtful;
  Declarations all = std::exchange(apis, {});
  for (std::size_t each = 0; each < all.size(); ++each) {
    const std::size_t at = outline.index_of(names[each]);
    const Expression head = outline.head_before(at);
    // A `static` hides the API, unless it is under more `#if`s than the name and so may not be
    // there.
    const Expression keyword = head.between(head.find("static"), head.find("static") + 1);
    if (!keyword.empty() &&
        outline.conditions_over(keyword) <= outline.conditions_over(tokens.between(at, at + 1)))
      continue;
    // A `friend` that is defined in a class is no member of it.
    if (outline.is_in_class(at) && !contains(head, "friend")) continue;
    const std::string_view owner = tokens[at - 1] == "::" ? tokens[at - 2] : "";
    // The API is kept unless its owner may be a class. No member is defined with `extern`. An owner
    // of `>` ends a class template, as in `Runner<T>::aclnn…`.
    if (contains(head, "extern") || namespaces.count(owner) != 0 ||
        (classes.count(owner) == 0 && owner != ">" && !is_camel_case(owner))) {
      apis.push_back(std::move(all[each]));
    } else if (classes.count(owner) == 0) {
      doubtful.push_back({std::string(owner), std::move(all[each])});
    }
  }
  return doubtful;
}

std::vector<std::string> camel_case_namespaces(std::string_view text) {
  std::vector<std::string> names;
  CppTokens tokens(text);
  for (std::size_t at = 0; (at = find_text(text, "namespace", at)) < text.size(); ++at) {
    const bool is_code = tokens.skip_to(at);
    if (!is_code) continue;
    const std::string_view keyword = tokens.next();
    if (keyword != word_around(text, at)) continue;
    for (std::string_view name; is_identifier(name = tokens.next());) {
      if (is_camel_case(name)) names.emplace_back(name);
      if (tokens.next() != "::") break;
    }
  }
  sort_unique(names);
  return names;
}

}  // namespace optype_collector::internal
