#include "opdef/api_definitions.h"

#include <map>
#include <set>

#include "cpp/words.h"
#include "opdef/cpp_header.h"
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
    for (names.insert(tokens[++at]); tokens[at + 1] == "::"; at += 2) names.insert(tokens[at + 2]);
  }
  return names;
}

bool is_camel_case(std::string_view name) {
  return !name.empty() && is_upper(name[0]) && any(name, is_lower);
}

bool is_static(const CppOutline& outline, const CppFunction& function) {
  const Expression head = function.head;
  for (std::size_t at = 0; at < head.size() && head[at] != function.name; ++at) {
    // Parentheses belong to an earlier macro, and a `static` under an `#if` may not be there.
    if (head[at] == "(") at = head.closer_of(at);
    if (head[at] == "static" && outline.conditions_over(head.between(at, at + 1)) <=
                                    outline.conditions_over(function.parameters))
      return true;
  }
  return false;
}

}  // namespace

bool has_body(CppTokens tokens) {
  constexpr std::size_t kMostNames = 16;
  std::string_view first = tokens.next();
  // The name may stand in parentheses, and a macro may stand for the parameters.
  if (first == ")" && (first = tokens.next()) != "(") return false;
  if (first != "(" && !is_macro_name(first)) return false;
  std::size_t directives_at_close = tokens.directives_passed();
  std::size_t depth = first == "(" ? 1 : 0;
  std::size_t names = 0;
  for (std::string_view token; !(token = tokens.next()).empty() && token != ";";) {
    if (depth == 0 && token == "{") return true;
    // The other side of an `#if` may close the list once more, so anything can follow a directive.
    const bool may_follow = is_identifier(token) || token == "(" || token == "->" || token == "::";
    if (depth == 0 && !may_follow && tokens.directives_passed() == directives_at_close) break;
    // Both sides of an `#if` may also open a list, and then it never closes.
    if (token == "{" && tokens.previous(1) == ")" &&
        tokens.directives_passed() > directives_at_close)
      return true;
    // Each side of an `#if` may name an API for one body. The count keeps a file of names linear.
    if (api_name_in(token) && ++names > kMostNames) break;
    if (token == "(") ++depth;
    if (token == ")" && depth > 0 && --depth == 0) directives_at_close = tokens.directives_passed();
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
  const std::string_view before = text_before(text, names.back());
  return has_word(before, "class") || has_word(before, "struct");
}

std::vector<QualifiedApi> drop_private_apis(const CppOutline& outline, Declarations& apis) {
  if (!outline.is_balanced()) return {};
  const std::set<std::string_view> namespaces = names_after(outline.tokens(), {"namespace"});
  const std::set<std::string_view> classes = names_after(outline.tokens(), {"class", "struct"});
  // A qualifier from a header may be either. Classes are in CamelCase, and namespaces seldom are.
  const auto names_class = [&](std::string_view name) {
    return namespaces.count(name) == 0 &&
           (classes.count(name) != 0 || name == ">" || is_camel_case(name));
  };
  std::set<std::uint32_t> offsets;
  std::map<std::uint32_t, std::string_view> guessed_classes;
  const auto add = [&](const CppScope& scope) {
    for (const auto& [name, function] : scope.functions) {
      if (!api_name_in(name)) continue;
      const Expression head = function.head;
      const std::size_t at = head.find(name);
      const bool is_member = head[at - 1] == "::"
                                 ? names_class(head[at - 2]) && !contains(head, "extern")
                                 : &scope != &outline.outside() && !contains(head, "friend");
      if (is_member || is_static(outline, function)) offsets.insert(outline.offset_of(name));
      if (is_member && head[at - 1] == "::" && classes.count(head[at - 2]) == 0)
        guessed_classes.emplace(outline.offset_of(name), head[at - 2]);
    }
  };
  add(outline.outside());
  for (const auto& [name, scope] : outline.classes()) add(scope);
  std::vector<QualifiedApi> doubtful;
  for (const FileDeclaration& api : apis) {
    const auto guess = guessed_classes.find(api.offset);
    if (guess != guessed_classes.end()) doubtful.push_back({std::string(guess->second), api});
  }
  remove_where(apis, [&](const FileDeclaration& api) { return offsets.count(api.offset) != 0; });
  return doubtful;
}

std::vector<std::string> camel_case_namespaces(std::string_view text) {
  constexpr std::string_view kKeyword = "namespace";
  constexpr std::string_view kSeparators = " \t\r\n:";
  std::vector<std::string> names;
  for (std::size_t at = 0; (at = find_text(text, kKeyword, at)) < text.size();) {
    at += kKeyword.size();
    do {
      const std::size_t start = at = std::min(text.find_first_not_of(kSeparators, at), text.size());
      while (at < text.size() && is_word_character(text[at])) ++at;
      const std::string_view name = text.substr(start, at - start);
      if (is_camel_case(name)) names.emplace_back(name);
    } while (starts_with(text.substr(at), "::") || starts_with(text.substr(at), " ::"));
  }
  sort_unique(names);
  return names;
}

}  // namespace optype_collector::internal
