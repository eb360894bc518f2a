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

struct OpenConfig {
  DraftOperands operands;
  std::size_t conditions = 0;  ///< the `#if`s that its declaration is under
};

/// What an expression refers to.
struct Referent {
  enum class Is { other, op_def, ai_core, config, item, lambda } is = Is::other;
  OpenConfig* config = nullptr;  ///< also for an item of a config
  DraftItem* item = nullptr;
};

/// Plays the part of CANN's `OpDef` for a walk, and bounds the work on it.
class DraftBuilder {
 public:
  explicit DraftBuilder(std::size_t& steps_left) : steps_left_(steps_left) {}

  /// Makes a call of the table, other than `AddConfig`. `call` is its name and its parentheses.
  Referent apply(Referent object, Effect effect, Expression call, const CppValues& values,
                 bool is_sure);
  /// An empty `soc` may be any.
  void add_config(const std::string& soc, Referent config, bool is_sure);

  Referent new_config(DraftOperands operands, std::size_t conditions);
  /// Of a config that we cannot see, nothing is known.
  DraftOperands operands_in(Referent object);

  /// For an object that code which we cannot follow may have changed.
  void forget(Referent object);

  /// False if the work or the depth of calls is past its limit, and then the draft is unknown.
  bool spend(std::size_t steps, std::size_t depth = 0);

  OpDraft finish();

 private:
  Referent item_in(DraftList& list, const std::optional<std::string>& name, bool is_sure,
                   Referent owner);

  std::size_t& steps_left_;
  OpDraft draft_;
  std::deque<OpenConfig> configs_;
  /// In a loop or a lambda, `AddConfig` may be given the config after later changes.
  std::vector<std::pair<std::string, Referent>> unsure_configs_;
};

}  // namespace optype_collector::internal
