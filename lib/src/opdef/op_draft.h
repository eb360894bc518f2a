#pragma once

// A draft is what a constructor has made of CANN's `OpDef`. Signatures and APIs come from it.

#include <cstdint>
#include <list>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "cpp/expression.h"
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

}  // namespace optype_collector::internal
