#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpp/outline.h"
#include "cpp/words.h"
#include "opdef/macro_wrappers.h"

namespace optype_collector::internal {

// We expand no macro, so one could hide an operator or an API. Each way in which it can is noticed
// here, and makes the scan incomplete:
// 1. `OP_ADD` is given a name that a macro makes.
// 2. `OP_ADD` is passed to a macro.
// 3. A macro that wraps `OP_ADD` is used. It may be borrowed from a skipped folder.
// 4. A macro that sounds like such a wrapper is used, and its `#define` is nowhere.
// 5. A macro makes an API's definition, or its name, or is given its name in a function's head.
// 6. A class that derives from `OpDef`, and has no `OP_ADD`, is given to a macro.
// 7. A macro that wraps an `IMPL_OP…` is given none of the project's operators, or one that wraps
//    `REGISTER_OP_AICORE_CONFIG` is used.
// A project may also have an `OP_ADD` of its own, which must raise no alarm.

/// A place where a macro may hide a definition.
struct HiddenDefinition {
  std::uint32_t line = 0;
  std::string problem;
  const char* fix = "";
  std::string unless_defined = {};  ///< it is none if the project defines a macro of this name
  bool unless_own_op_add = false;
  std::string unless_operator = {};  ///< it is none if the project has an `OP_ADD` of this name
  bool is_by_sound = false;          ///< the macro's name is the only sign
};

/// What the macros of a file, or of a whole project, tell.
struct MacroFacts {
  std::vector<Wrapper> wrappers;
  std::vector<std::string> defined;    ///< those that sound like wrappers, or speak of APIs
  std::vector<std::string> operators;  ///< the name in each plain `OP_ADD`
  bool has_own_op_add_macro = false;
  bool has_own_op_add = false;  ///< that macro, or a constant
};

void merge(MacroFacts& facts, const MacroFacts& more);

/// Watches the reading of one file. Every member throws InputError.
class MacroWatch {
 public:
  MacroWatch(std::string_view text, MacroFacts& facts, std::vector<HiddenDefinition>& hidden)
      : text_(text), lines_(CppTokens::of_part(text)), facts_(facts), hidden_(hidden) {}

  /// Whether `see_word` must be called with this word of the text, if it turns out to be code.
  [[nodiscard]] bool wants(std::string_view word) const;
  /// `tokens` has just given the word.
  void see_word(std::string_view word, CppTokens tokens);
  /// Whether a body follows the macro call that has this word as its first argument, so that
  /// `see_api_argument` must be called. `tokens` has just given the word.
  [[nodiscard]] static bool may_head_api(std::string_view word, CppTokens tokens);
  void see_api_argument(std::string_view word, const CppOutline& outline);
  void see_macros(const std::vector<Macro>& macros);
  /// If this is true after the last word, `see_classes` must be called.
  [[nodiscard]] bool has_seen_op_def_base() const { return has_seen_op_def_base_; }
  void see_classes(const CppOutline& outline);

  /// Whether this `OP_ADD` of the code is CANN's, and has a plain name. `tokens` has just given it.
  bool is_plain_op_add(std::string_view word, CppTokens tokens, const CppOutline& outline);

  /// A name's sound counts only in a file that is set up to define an operator, and defines none.
  /// One that ends in `_OP_ADD` counts beside definitions too.
  void finish(bool has_definitions);

 private:
  [[nodiscard]] bool speaks_of_op_def() const;
  void add(std::string_view word, HiddenDefinition hidden);

  std::string_view text_;
  CppTokens lines_;
  MacroFacts& facts_;
  std::vector<HiddenDefinition>& hidden_;
  bool has_seen_op_def_base_ = false;
  mutable std::optional<bool> speaks_of_op_def_;
};

/// Gathers the facts of all of a project's files, and then judges each file.
class MacroDefences {
 public:
  explicit MacroDefences(MacroFacts project);

  /// Set if there are too many wrappers to look for.
  [[nodiscard]] std::optional<InputError> passed_limit() const;

  /// The first of a file's places that still stands, given the other files; null if none does.
  [[nodiscard]] const HiddenDefinition* first_of(const std::vector<HiddenDefinition>& places) const;

  /// A wrapper can be used in a file that declared nothing. If this is true, it must be read again.
  [[nodiscard]] bool may_be_used_in(const WordSketch& words) const;
  /// Throws InputError.
  [[nodiscard]] std::optional<HiddenDefinition> find_use(std::string_view text) const;

 private:
  MacroFacts project_;
};

}  // namespace optype_collector::internal
