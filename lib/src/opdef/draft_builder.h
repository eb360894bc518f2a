#pragma once

#include <cstddef>
#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "opdef/op_draft.h"

namespace optype_collector::internal {

struct OpenConfig {
  DraftOperands operands;
  std::size_t conditions = 0;  ///< the `#if`s that its declaration is under
};

/// What an expression refers to.
struct Referent {
  enum class Is { other, op_def, ai_core, config, item } is = Is::other;
  OpenConfig* config = nullptr;  ///< also for an item of a config
  DraftItem* item = nullptr;
};

/// Holds the draft and the configs that a constructor builds, and bounds the work on them.
class DraftBuilder {
 public:
  explicit DraftBuilder(std::size_t& steps_left) : steps_left_(steps_left) {}

  OpDraft& draft() { return draft_; }
  OpDraft finish();

  /// The list that this method of the object adds to; null if there is none.
  DraftList* list_of(Referent object, std::string_view method);
  /// Finds or adds the item. `is_sure` is false under an `#if`.
  Referent item_in(DraftList& list, const std::optional<std::string>& name, bool is_sure,
                   Referent owner);

  Referent new_config(DraftOperands operands, std::size_t conditions);
  /// Of a config that we cannot see, nothing is known.
  DraftOperands operands_in(Referent object);

  /// For an object that code which we cannot follow may have changed.
  void forget(Referent object);

  /// False if the work or the depth of calls is past its limit, and then the draft is unknown.
  bool spend(std::size_t steps, std::size_t depth);

 private:
  std::size_t& steps_left_;
  OpDraft draft_;
  std::deque<OpenConfig> configs_;
};

}  // namespace optype_collector::internal
