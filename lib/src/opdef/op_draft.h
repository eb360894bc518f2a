#pragma once

// A draft is what a constructor has made of CANN's `OpDef`. Signatures and APIs come from it.

#include <cstddef>
#include <cstdint>
#include <deque>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "model/declarations.h"
#include "opdef/forms.h"
#include "opdef/values.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

using Dtypes = std::optional<std::vector<std::string>>;

/// An input, an output or an attribute, as the calls on it so far have left it. It starts with
/// CANN's defaults, and a field is nothing where a call could not be read.
struct DraftItem {
  std::string name;
  std::optional<Param> param = Param::required;
  std::vector<std::uint32_t> versions = {};  ///< each that it may have been given
  /// False if a call that bears on its API parameter may or may not be made.
  bool is_form_known = true;

  bool has_dtypes = false;
  bool has_dtype_list = false;
  Dtypes dtypes = {};
  std::string follows = {};            ///< the input whose dtypes it takes
  std::optional<std::string> to = {};  ///< a scalar's `DT_…` or input; empty if it is unknown
  bool is_scalar = false;
  bool is_scalar_list = false;
  bool is_value_dependent = false;

  std::string type = {};
  bool has_value = false;
  std::optional<std::string> value = {};
};

/// Applies a call such as `.ParamType(OPTIONAL)`. `is_sure` is false if it may not be made.
/// Returns false for a `.Version` that cannot be read.
bool apply_call(DraftItem& item, Effect effect, Expression call, const CppValues& values,
                bool is_sure);

/// For an item that code which we cannot follow may have changed.
void forget_fields(DraftItem& item);

struct DraftList {
  std::list<DraftItem> items;  ///< a list, since references to items are kept while it grows
  bool is_known = true;
};

/// Null if the list has no item of this name.
const DraftItem* find_item(const DraftList& list, std::string_view name);

/// The inputs and outputs of an `OpDef`, or what an `OpAICoreConfig` overrides of them.
struct DraftOperands {
  DraftList inputs;
  DraftList outputs;
};

/// Makes `config` stand for one that may be itself or `other`.
void blend(DraftOperands& config, const DraftOperands& other);

/// What the constructor of an `OpDef` builds. A call that may be made counts for the flags.
struct OpDraft {
  DraftOperands operands;
  DraftList attributes;
  /// By SoC, in lower case. The empty name stands for any SoC.
  std::map<std::string, DraftOperands> configs;
  bool uses_ai_core = false;
  bool uses_ai_cpu = false;
  bool sets_tiling = false;
  bool may_depend_on_values = false;
  std::string_view unread_version;  ///< the first `Version` in the text that could not be read
};

/// The signature on a SoC with this config.
Signature signature_of(const OpDraft& draft, const DraftOperands& config);

/// The dtypes of an input or output, also where it takes them from another.
Dtypes dtypes_of(const DraftItem& item, const DraftList& inputs);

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

/// Walks the constructor of an `OpDef` class, and the functions that it calls. It has one rule: a
/// statement that it cannot follow makes unknown what that statement could change. `conditions` are
/// the `#if`s that its `OP_ADD` is under. `steps_left` is shared by a file's classes, and bounds
/// the work.
OpDraft follow_constructor(const CppOutline& outline, const CppConstants& constants,
                           std::string_view class_name, std::size_t conditions,
                           std::size_t& steps_left);

/// Each aclnn API that CANN's build generates for the operator, without a line: one for each
/// `.Version`, and one that takes tensors in place of the arrays that `.ValueDepend` asks for.
Declarations generated_apis(const std::string& optype, const OpDraft& draft);

/// The parameters of the one API of an operator that has neither; nothing if they are unknown.
std::optional<Parameters> generated_parameters(const Signature& signature);

}  // namespace optype_collector::internal
