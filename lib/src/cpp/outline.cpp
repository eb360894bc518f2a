#include "cpp/outline.h"

#include <algorithm>
#include <array>

#include "cpp/tokens.h"
#include "util/containers.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

bool is_class_key(std::string_view token) {
  return token == "class" || token == "struct" || token == "union";
}

/// Where the `class` is, if this is the head of one; otherwise `head.size()`.
std::size_t class_key_in(Expression head) {
  // The search goes backwards and stops at `)` or `=`, since `void f(struct S s) {` and
  // `struct S s = {` open no class.
  for (std::size_t at = head.size(); at-- > 0 && head[at] != ")" && head[at] != "=";) {
    if (is_class_key(head[at])) return head[at - 1] == "enum" ? head.size() : at;
  }
  return head.size();
}

/// Whether the `{` after these tokens opens a block, as against a list of values.
bool opens_block(Expression head) {
  // The `:` ends a label, as in `case 1: {`, and the `&` qualifies a method, as in `f() & {`.
  constexpr std::array<std::string_view, 10> kBeforeBlock = {
      ")", ":", "const", "noexcept", "override", "mutable", "else", "do", "try", "&"};
  // A statement can have many lists, so only its end is searched for each.
  constexpr std::size_t kLongestHead = 64;
  head = head.from(head.size() - std::min(head.size(), kLongestHead));
  // A string comes before a block in `extern "C" {`.
  if (head.empty() || contains(kBeforeBlock, head.back()) || is_string_literal(head.back()))
    return true;
  if (head.back() == "=" || contains(head, "enum")) return false;
  // A function can end its head with its return type, as in `auto f() -> int {`.
  const auto* const arrow = std::find(head.begin(), head.end(), "->");
  const bool has_return_type = arrow != head.begin() && arrow != head.end() && arrow[-1] == ")";
  // A `}` ends a constructor's last initializer, as in `Add() : n_{1} {`.
  return has_return_type || head.back() == "}" || contains(head, "namespace") ||
         class_key_in(head) != head.size();
}

/// Where the parameters of a function open. Calls of macros can precede them, and a constructor's
/// initializers can follow.
std::size_t parameters_in(Expression head) {
  std::size_t found = head.size();
  for (std::size_t at = 0; at < head.size(); ++at) {
    if (head[at] != "(") continue;
    const std::string_view before = head[at - 1];
    if (before != "noexcept" && before != "__attribute__" && before != "decltype") found = at;
    at = head.closer_of(at);
    // The parentheses after a `:` belong to initializers, as in `Add(int n) : OpDef(n)`.
    if (head[at + 1] == ":" || (head[at + 1] == "noexcept" && head[at + 2] == ":")) break;
  }
  return found;
}

/// Whether the token is in one of the statements, which must be in the order of the text.
bool is_among(const std::vector<Expression>& statements, const std::string_view* token) {
  const auto statement = std::partition_point(statements.begin(), statements.end(),
                                              [&](Expression each) { return each.end() <= token; });
  return statement != statements.end() && token >= statement->begin();
}

bool starts_branch(std::string_view token) {
  constexpr std::array<std::string_view, 7> kWords = {"if", "else", "for",    "while",
                                                      "do", "case", "default"};
  return contains(kWords, token);
}

}  // namespace

CppOutline::CppOutline(std::string_view text) {
  constexpr std::size_t kMostTokens = 1'000'000;
  constexpr std::size_t kUsualTokenBytes = 4;
  tokens_.reserve(std::min(kMostTokens, text.size() / kUsualTokenBytes));
  conditions_.reserve(tokens_.capacity());
  std::vector<Directive> passed;
  CppTokens reader(text, &passed);
  std::vector<std::size_t> includes;  // The tokens that follow an `#include`.
  for (std::string_view token; !(token = reader.next()).empty();) {
    if (tokens_.size() == kMostTokens) {
      is_whole_ = false;
      tokens_.clear();
      return;
    }
    if (any(passed, [](const Directive& each) { return each.word == "include"; }))
      includes.push_back(tokens_.size());
    passed.clear();
    tokens_.push_back(token);
    conditions_.push_back(static_cast<std::uint32_t>(reader.open_conditions()));
  }
  if (!tokens_.empty() && reader.directives_passed() > 0) {
    const auto [least, most] = std::minmax_element(conditions_.begin(), conditions_.end());
    guards_ = *least;
    has_branches_ = *most != *least;
  }
  read_blocks(includes);
}

const CppScope* CppOutline::find_class(std::string_view name) const {
  const auto [first, last] = classes_.equal_range(name);
  // Namespaces are consulted only to choose among several classes of the name.
  if (first != last && std::next(first) == last) return &first->second;
  const CppScope* found = nullptr;
  for (auto each = first; each != last; ++each) {
    if (!each->second.name.empty() && !can_mean(name, each->second.name)) continue;
    if (found != nullptr) return nullptr;
    found = &each->second;
  }
  return found;
}

std::size_t CppOutline::conditions_over(Expression part) const {
  if (part.empty() || !has_branches_) return part.empty() ? 0 : guards_;
  const std::uint32_t* first = conditions_.data() + (part.begin() - tokens_.data());
  return *std::max_element(first, first + part.size());
}

std::size_t CppOutline::index_of(std::string_view token) const {
  const auto is_before = [&](std::string_view each) { return each.data() < token.data(); };
  return static_cast<std::size_t>(std::partition_point(tokens_.begin(), tokens_.end(), is_before) -
                                  tokens_.begin());
}

bool CppOutline::is_outermost(std::size_t at) const {
  return !is_balanced() || is_among(outside_.declarations, tokens_.data() + at);
}

bool CppOutline::is_in_class(std::size_t at) const {
  return is_among(members_, tokens_.data() + at);
}

Expression CppOutline::head_before(std::size_t at) const {
  constexpr std::size_t kLongestHead = 64;
  std::size_t start = at;
  // The search gives 0 for a token that is one of these four, and not for a string that holds one.
  while (start > 0 && at - start < kLongestHead && tokens_[start - 1].find_first_of(";{})") != 0)
    --start;
  return tokens().between(start, at);
}

const CppOutline::Namespace* CppOutline::namespace_at(std::string_view token) const {
  const auto next = namespaces_.upper_bound(token.data());
  return next == namespaces_.begin() ? nullptr : std::prev(next)->second;
}

std::string_view CppOutline::namespace_of(std::string_view token) const {
  const Namespace* const found = namespace_at(token);
  return found == nullptr ? std::string_view() : found->name;
}

bool CppOutline::can_mean(std::string_view use, std::string_view name) const {
  constexpr int kDeepestNamespace = 32;
  const std::string_view home = namespace_of(name);
  const std::size_t at = index_of(use);
  // `space::x` must be declared in `space`, and `::x` in no namespace.
  if (tokens()[at - 1] == "::")
    return home == (is_identifier(tokens()[at - 2]) ? tokens()[at - 2] : "");
  const Namespace* around = namespace_at(use);
  for (int depth = 0; around != nullptr && depth < kDeepestNamespace;
       ++depth, around = around->outer) {
    if (around->name == home) return true;
  }
  return home.empty() || usings_.count({home, ""}) != 0 || usings_.count({home, name}) != 0;
}

/// The namespace that is in force within `block`, which `head` has just opened in `outer`.
const CppOutline::Namespace* CppOutline::namespace_after(const Namespace* outer, const Block& block,
                                                         Expression head) {
  // A function that is defined outside its class or namespace still sees what is in there. The
  // heads are compared to tell the function's own body from a block within it.
  if (block.function != nullptr && block.function->head.begin() == head.begin() &&
      block.scope != &outside_) {
    if (!block.scope->name.empty()) return namespace_at(block.scope->name);
    // The file has no class `a` for this `a::f`, so `a` is taken for a namespace.
    return &all_namespaces_.emplace_back(
        Namespace{tokens()[index_of(block.function->name) - 2], outer});
  }
  const std::size_t keyword = head.find("namespace");
  for (const std::string_view name : head.from(keyword + 1)) {
    if (is_identifier(name)) outer = &all_namespaces_.emplace_back(Namespace{name, outer});
  }
  // The names of an inline namespace are visible outside it, as after `using namespace`.
  if (keyword < head.size() && head[keyword - 1] == "inline") usings_.emplace(head.back(), "");
  return outer;
}

/// Cuts the tokens into statements at `;`, `{` and `}`, and gives each to its class or function.
/// `includes` are the indexes of the tokens that follow an `#include`.
void CppOutline::read_blocks(const std::vector<std::size_t>& includes) {
  auto include = includes.begin();
  std::vector<Block> blocks = {{&outside_}};
  std::size_t start = 0;
  std::size_t parentheses = 0;
  std::size_t lists = 0;  // The braces that are open within the statement.
  for (std::size_t at = 0; at < tokens_.size(); ++at) {
    if (include != includes.end() && *include == at) {
      const Block& block = blocks.back();
      (block.function != nullptr ? block.function->has_include : block.scope->has_include) = true;
      ++include;
    }
    const char c = tokens_[at].front();
    if (c == '(') ++parentheses;
    if (c == ')' && parentheses > 0) --parentheses;
    if (c != ';' && c != '{' && c != '}') continue;
    const Expression statement = tokens().between(start, at);
    if (c == '{' && (lists > 0 || parentheses > 0 || !opens_block(statement))) {
      ++lists;
    } else if (lists > 0) {
      if (c == '}') --lists;
    } else if (c != ';' || parentheses == 0 || !starts_branch(statement[0])) {
      // The statement ends here. The condition above leaves out the `;` within `for (a; b; c)`.
      const Namespace* const outer_namespace = blocks.back().in_namespace;
      if (c == '{') {
        blocks.push_back(open_block(blocks.back(), statement));
        blocks.back().in_namespace = namespace_after(outer_namespace, blocks.back(), statement);
      } else {
        add_statement(blocks.back(), statement);
      }
      if (c == '}' && blocks.size() == 1) is_balanced_ = false;
      if (c == '}' && blocks.size() > 1) blocks.pop_back();
      start = at + 1;
      if (blocks.back().in_namespace != outer_namespace)
        namespaces_[tokens_[at].data()] = blocks.back().in_namespace;
      parentheses = 0;
    }
  }
  add_statement(blocks.back(), tokens().from(start));
  if (blocks.size() > 1 || lists > 0) is_balanced_ = false;
}

/// Finds or adds the class. Two of one name are different classes if their namespaces differ.
CppScope& CppOutline::open_class(std::string_view name) {
  constexpr int kMostNamesakes = 16;
  int count = 0;
  for (auto [each, last] = classes_.equal_range(name); each != last; ++each) {
    CppScope& scope = each->second;
    // A scope without a name was made for an earlier `Class::function`, and now becomes this class.
    if (scope.name.empty()) scope.name = name;
    ++count;
    if (namespace_of(scope.name) == namespace_of(name) || count == kMostNamesakes) return scope;
  }
  CppScope& scope = classes_.emplace(name, CppScope())->second;
  scope.name = name;
  return scope;
}

/// Tells from the tokens before a `{` whether it opens a class, a block in a function, or a
/// function. Any other block, such as a namespace, continues `outer`.
CppOutline::Block CppOutline::open_block(const Block& outer, Expression head) {
  if (const std::size_t key = class_key_in(head); key != head.size()) {
    add_statement(outer, head);
    const Expression rest = head.from(key);
    const std::size_t colon = rest.find(":");
    // The name is the last word before the bases, as in `class API Add final : public OpDef`.
    CppScope& scope = open_class(rest[colon - (rest[colon - 1] == "final" ? 2 : 1)]);
    for (const Expression base : rest.from(colon + 1).items()) scope.bases.push_back(base.back());
    return {&scope};
  }
  if (outer.function != nullptr) {
    // A bare `{` always runs. One with a head, such as `if (…)` or a lambda's, may not.
    const Block inner{outer.scope, outer.function, outer.is_conditional || !head.empty()};
    add_statement(inner, head);
    return inner;
  }
  add_statement(outer, head);
  const std::size_t opener = parameters_in(head);
  // A namespace or an `extern "C"` is no function, even if a macro's call comes before it.
  if (opener == head.size() || contains(head, "namespace") || is_string_literal(head.back()))
    return outer;
  // A destructor gets the name `~`, so that it is not taken for a constructor.
  const std::size_t name = opener - (head[opener - 2] == "~" ? 2 : 1);
  CppScope* scope = outer.scope;
  if (head[name - 1] == "::") {
    // `Class::function` belongs to that class. If the file lacks it, a scope with no name stands
    // in.
    const CppScope* const owner = find_class(head[name - 2]);
    // `find_class` gives a const pointer, so this finds `owner` again, or else the nameless scope.
    auto [each, last] = classes_.equal_range(head[name - 2]);
    while (each != last && &each->second != owner &&
           (owner != nullptr || !each->second.name.empty()))
      ++each;
    scope = &(each != last ? each : classes_.emplace(head[name - 2], CppScope()))->second;
  }
  const CppFunction function{head[name], head, head.inside(opener)};
  return {scope, &scope->functions.emplace(function.name, function)->second};
}

void CppOutline::add_statement(const Block& block, Expression statement) {
  while (statement[1] == ":" &&
         (statement[0] == "public" || statement[0] == "protected" || statement[0] == "private")) {
    statement = statement.from(2);
  }
  if (statement.empty()) return;
  if (statement[0] == "using" && statement[1] == "namespace") {
    usings_.emplace(statement.back(), "");
  } else if (statement[0] == "using" && !contains(statement, "=")) {
    // `using space::name`
    usings_.emplace(statement[statement.size() - 3], statement.back());
  }
  if (block.function == nullptr) {
    block.scope->declarations.push_back(statement);
    if (block.scope != &outside_) members_.push_back(statement);
  } else {
    block.function->body.push_back(
        {statement, block.is_conditional || starts_branch(statement[0])});
  }
}

}  // namespace optype_collector::internal
