#pragma once

#include <cstdint>
#include <map>
#include <string_view>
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
  std::vector<std::string_view> bases;
  std::vector<Expression> declarations;                    ///< what is in no function's body
  std::multimap<std::string_view, CppFunction> functions;  ///< also those defined outside it
  bool has_include = false;                                ///< part of it is in another file
};

/// Follows just enough of C++ to tell which class and function each statement is in. Namespaces
/// make no scopes.
class CppOutline {
 public:
  /// Points into `text`. Throws InputError.
  explicit CppOutline(std::string_view text);
  CppOutline(const CppOutline&) = delete;
  CppOutline& operator=(const CppOutline&) = delete;

  [[nodiscard]] Expression tokens() const { return Expression(tokens_); }
  [[nodiscard]] const CppScope& outside() const { return outside_; }
  [[nodiscard]] const std::map<std::string_view, CppScope>& classes() const { return classes_; }
  /// Null if the file does not have it.
  [[nodiscard]] const CppScope* find_class(std::string_view name) const;

  /// False for a file of more than a million tokens, whose outline is empty.
  [[nodiscard]] bool is_whole() const { return is_whole_; }
  /// False also if its braces do not match, as when both sides of an `#if` open one.
  [[nodiscard]] bool is_balanced() const { return is_whole_ && is_balanced_; }

  /// Where a piece of the text stands among the tokens.
  [[nodiscard]] std::size_t index_of(std::string_view token) const;
  /// Whether that token is in no function or class. True if we cannot tell.
  [[nodiscard]] bool is_outermost(std::size_t at) const;
  /// What precedes it in its statement. Parentheses end that, since they belong to some macro.
  [[nodiscard]] Expression head_before(std::size_t at) const;

  /// The innermost named namespace that the statement is in; empty if there is none.
  [[nodiscard]] std::string_view namespace_of(Expression statement) const;

  /// The most `#if`s that any of these tokens is under.
  [[nodiscard]] std::size_t conditions_over(Expression part) const;
  /// The `#if`s that the whole file is under, such as an include guard.
  [[nodiscard]] std::size_t guards() const { return guards_; }

 private:
  struct Block {
    CppScope* scope;
    CppFunction* function = nullptr;
    bool is_conditional = false;
    std::string_view in_namespace = {};
  };

  void read_blocks(const std::vector<std::size_t>& includes);
  Block open_block(const Block& outer, Expression head);
  static void add_statement(const Block& block, Expression statement);

  std::vector<std::string_view> tokens_;
  std::vector<std::uint32_t> conditions_;                           ///< for each token
  std::map<const std::string_view*, std::string_view> namespaces_;  ///< from this token on
  CppScope outside_;
  std::map<std::string_view, CppScope> classes_;
  std::size_t guards_ = 0;
  bool has_branches_ = false;  ///< whether any token is under more than the guards
  bool is_whole_ = true;
  bool is_balanced_ = true;
};

}  // namespace optype_collector::internal
