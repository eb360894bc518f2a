#pragma once

#include <map>
#include <optional>
#include <set>
#include <string_view>

#include "cpp/outline.h"
#include "model/declaration_count.h"
#include "opdef/macro_effects.h"

namespace optype_collector::internal {

/// The calls that are written in some code, whether or not we can tell that they run. SoCs are
/// taken from these, since one that is missed could hide a conflict.
struct WrittenCalls {
  std::set<std::string_view> socs;
  bool may_add_any_soc = false;
  bool may_use_ai_core = false;
  bool uses_ai_cpu = false;
  bool may_set_tiling = false;
  /// It has a macro, an `#include` or a call with no body here, and that may add inputs.
  bool has_unseen_code = false;
  std::set<std::string_view> helpers;  ///< functions that are given the class or its `AICore()`
};

/// Finds the calls of a file's `OpDef` classes. Every member throws InputError.
class WrittenCallFinder {
 public:
  WrittenCallFinder(const CppOutline& outline, DeclarationCount& count)
      : outline_(outline), macros_(outline.macros()), count_(count) {}

  /// Those of the class, its bases and its helpers. What we cannot see may make any call.
  WrittenCalls calls_reaching(const CppScope& op_class);

 private:
  using Names = std::set<std::string_view>;
  struct Locals {
    Names handles = {"this"};  ///< they stand for the class or its `AICore()`
    Names parts;               ///< they stand for an input, an output or the like
    Names lambdas;
  };

  const WrittenCalls& calls_in(const CppScope& scope);
  const WrittenCalls& calls_of_helper(std::string_view name);
  void add_function(const CppFunction& function, const CppScope& scope, const Names& members,
                    WrittenCalls& calls) const;
  [[nodiscard]] bool is_unseen_at(Expression statement, std::size_t at, const CppScope& scope,
                                  const Names& members, const Locals& locals) const;
  [[nodiscard]] bool is_config(std::string_view name) const;

  const CppOutline& outline_;
  MacroEffects macros_;
  DeclarationCount& count_;
  std::map<const CppScope*, WrittenCalls> by_scope_;
  std::map<std::string_view, WrittenCalls> by_helper_;
  mutable std::optional<Names> configs_;
};

}  // namespace optype_collector::internal
