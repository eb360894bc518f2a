#include "formats/api_definitions.h"

#include <set>

#include "formats/cpp_header.h"
#include "formats/cpp_words.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {

bool has_body(CppTokens tokens) {
  constexpr std::size_t kMostNames = 16;
  if (tokens.next() != "(") return false;
  std::size_t directives_at_close = tokens.directives_passed();
  std::size_t depth = 1;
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

void drop_private_apis(const CppOutline& outline, Declarations& apis) {
  if (!outline.is_balanced()) return;
  const Expression tokens = outline.tokens();
  std::set<std::string_view> namespaces;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at] != "namespace") continue;
    for (namespaces.insert(tokens[++at]); tokens[at + 1] == "::"; at += 2)
      namespaces.insert(tokens[at + 2]);
  }
  std::set<std::uint32_t> offsets;
  const auto add = [&](const CppScope& scope, bool is_class) {
    for (const auto& [name, function] : scope.functions) {
      if (!api_name_in(name)) continue;
      // A `static` under an `#if` may not be there.
      const Expression head = function.head;
      const std::size_t word = head.find("static");
      const bool is_static =
          word < head.find(name) && outline.conditions_over(head.between(word, word + 1)) <=
                                        outline.conditions_over(function.parameters);
      if (is_static || (is_class && !contains(head, "friend")))
        offsets.insert(outline.offset_of(name));
    }
  };
  add(outline.outside(), false);
  for (const auto& [name, scope] : outline.classes()) add(scope, namespaces.count(name) == 0);
  remove_where(apis, [&](const FileDeclaration& api) { return offsets.count(api.offset) != 0; });
}

}  // namespace optype_collector::internal
