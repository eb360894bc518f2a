#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "cpp/expression.h"
#include "opdef/forms.h"
#include "opdef/op_draft.h"
#include "opdef/values.h"

namespace optype_collector::internal {

/// An `OpAICoreConfig` object, which the constructor may still change.
struct OpenConfig {
  DraftOperands operands;
  std::size_t conditions = 0;  ///< the `#if`s that its declaration is under
};

/// What an expression refers to.
struct Referent {
  enum class Is {
    other,    ///< nothing that we track
    op_def,   ///< the operator itself
    ai_core,  ///< what its `AICore()` returns
    config,
    item,  ///< an input, an output or an attribute
    lambda,
  };
  Is is = Is::other;
  OpenConfig* config = nullptr;  ///< also for an item of a config
  DraftItem* item = nullptr;
};

/// Plays the part of CANN's `OpDef` for the walk through a constructor: it takes the calls that the
/// walk meets, and builds the draft. It also bounds the walk's work.
class DraftBuilder {
 public:
  explicit DraftBuilder(std::size_t& steps_left) : steps_left_(steps_left) {}

  /// Applies a call on the object, other than `AddConfig`, and returns what the call returns.
  /// `call` is its name and its parentheses.
  Referent apply(Referent object, Effect effect, Expression call, const CppValues& values,
                 Certainty certainty);
  /// Applies `AddConfig`. An empty `soc` is unknown, and so may be any.
  void add_config(const std::string& soc, Referent config, Certainty certainty);

  /// Makes a config that is declared under so many `#if`s.
  Referent new_config(DraftOperands operands, std::size_t conditions);
  /// A copy of what a config overrides. If the object is no config that we track, that is unknown.
  DraftOperands operands_in(Referent object);

  /// Makes the object unknown, since code that we cannot follow may have changed it.
  void forget(Referent object);

  /// Counts work. Returns false, and makes the draft unknown, if that or the depth of calls is past
  /// its limit.
  bool spend(std::size_t steps, std::size_t depth = 0);

  OpDraft finish();

 private:
  /// Finds or adds the item of this name, as `Input("x")` does.
  Referent item_in(DraftList& list, const std::optional<std::string>& name, Certainty certainty,
                   Referent owner);

  std::size_t& steps_left_;
  OpDraft draft_;
  std::deque<OpenConfig> configs_;
  /// The SoC and config of each unsure `AddConfig`. In a loop or a lambda, that call may run after
  /// later statements have changed the config, so `finish` blends in the config's final state.
  std::vector<std::pair<std::string, Referent>> unsure_configs_;
};

}  // namespace optype_collector::internal
