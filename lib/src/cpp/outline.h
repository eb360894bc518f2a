#pragma once

// The classes, functions and statements of a file, as far as they show without a compiler.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <string_view>
#include <utility>
#include <vector>

#include "cpp/expression.h"

namespace optype_collector::internal {

struct CppStatement {
  Expression tokens;
  bool is_conditional = false;  ///< it is, or is in, a branch, a loop or a lambda
};

struct CppFunction {
  std::string_view name;  ///< `~` for a destructor
  Expression head;        ///< all before its body
  Expression parameters;
  std::vector<CppStatement> body = {};
  bool has_include = false;  ///< part of its body is in another file
};

/// A class, or all that is in no class.
struct CppScope {
  std::string_view name;  ///< the token in its head; empty if only its members were seen
  std::vector<std::string_view> bases;                     ///< the last word of each base class
  std::vector<Expression> declarations;                    ///< what is in no function's body
  std::multimap<std::string_view, CppFunction> functions;  ///< also those defined outside it
  bool has_include = false;                                ///< part of it is in another file
};

/// Follows just enough of C++ to tell which class and function each statement is in. Namespaces
/// make no scopes, but `can_mean` knows them.
class CppOutline {
 public:
  /// Points into `text`. Throws InputError.
  explicit CppOutline(std::string_view text);
  CppOutline(const CppOutline&) = delete;
  CppOutline& operator=(const CppOutline&) = delete;

  [[nodiscard]] Expression tokens() const { return Expression(tokens_); }
  /// All that is in no class.
  [[nodiscard]] const CppScope& outside() const { return outside_; }
  [[nodiscard]] const std::multimap<std::string_view, CppScope>& classes() const {
    return classes_;
  }
  /// The class that this token names. Null if the file has none, or several that it may mean.
  [[nodiscard]] const CppScope* find_class(std::string_view name) const;

  /// False for a file of more than a million tokens, whose outline is empty.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  /// Whether it is whole, and its braces match. They do not if both sides of an `#if` open one.
  [[nodiscard]] bool is_balanced() const { return is_whole_ && is_balanced_; }

  /// Where a piece of the text stands among the tokens.
  [[nodiscard]] std::size_t index_of(std::string_view token) const;
  /// Whether the token at `at` is in no function or class. True if we cannot tell.
  [[nodiscard]] bool is_outermost(std::size_t at) const;
  /// Whether the token at `at` is in a class, and not in the body of a function there.
  [[nodiscard]] bool is_in_class(std::size_t at) const;
  /// What precedes the token at `at` in its statement. It starts after a `)` too, since that may
  /// end the call of a macro which needs no semicolon.
  [[nodiscard]] Expression head_before(std::size_t at) const;

  /// The innermost named namespace that the token is in; empty if there is none.
  [[nodiscard]] std::string_view namespace_of(std::string_view token) const;
  /// Whether the token `use`, with its qualifier, can mean what is declared at the token `name`.
  [[nodiscard]] bool can_mean(std::string_view use, std::string_view name) const;

  /// The most `#if`s that any of these tokens is under. They must be part of `tokens()`.
  [[nodiscard]] std::size_t conditions_over(Expression part) const;
  /// How many `#if`s the whole file is under, such as an include guard.
  [[nodiscard]] std::size_t guards() const { return guards_; }

 private:
  struct Namespace {
    std::string_view name;
    const Namespace* outer;
  };
  /// What a pair of braces is in, or is the body of.
  struct Block {
    CppScope* scope;
    CppFunction* function = nullptr;
    bool is_conditional = false;
    const Namespace* in_namespace = nullptr;
  };

  void read_blocks(const std::vector<std::size_t>& includes);
  Block open_block(const Block& outer, Expression head);
  CppScope& open_class(std::string_view name);
  const Namespace* namespace_after(const Namespace* outer, const Block& block, Expression head);
  [[nodiscard]] const Namespace* namespace_at(std::string_view token) const;
  void add_statement(const Block& block, Expression statement);

  std::vector<std::string_view> tokens_;
  std::vector<std::uint32_t> conditions_;  ///< for each token, how many `#if`s it is under
  std::deque<Namespace> all_namespaces_;
  std::map<const char*, const Namespace*> namespaces_;  ///< from this place in the text on
  /// A namespace, and the name that a `using` takes from it; empty for all its names.
  std::set<std::pair<std::string_view, std::string_view>> usings_;
  CppScope outside_;
  std::vector<Expression> members_;  ///< the declarations of all classes, in order
  std::multimap<std::string_view, CppScope> classes_;
  std::size_t guards_ = 0;
  bool has_branches_ = false;  ///< whether any token is under more than the guards
  bool is_whole_ = true;
  bool is_balanced_ = true;
};

}  // namespace optype_collector::internal
