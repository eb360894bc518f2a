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

/// Nothing if they are unknown.
using Dtypes = std::optional<std::vector<std::string>>;

/// An input, an output or an attribute, as the calls on it so far have left it. It starts with
/// CANN's defaults, and a field is nothing where a call could not be read.
struct DraftItem {
  std::string name;
  std::optional<Param> param = Param::required;
  std::vector<std::uint32_t> versions = {};  ///< each that it may have been given
  /// False if a call that bears on its API parameter may or may not be made.
  bool is_form_known = true;

  // These are for an input or an output.
  bool has_dtypes = false;  ///< a call has set them, though perhaps to what is unknown
  bool has_dtype_list = false;
  Dtypes dtypes = {};
  std::string follows = {};            ///< the input whose dtypes it takes
  std::optional<std::string> to = {};  ///< a scalar's `DT_…` or input; empty if it is unknown
  bool is_scalar = false;
  bool is_scalar_list = false;
  bool is_value_dependent = false;

  // These are for an attribute.
  std::string type = {};
  bool has_value = false;
  std::optional<std::string> value = {};
};

/// Applies a call such as `ParamType(OPTIONAL)`. What an unsure call sets becomes unknown. The
/// number of a `Version` is left to `add_version`.
void apply_call(DraftItem& item, Effect effect, Expression call, const CppValues& values,
                Certainty certainty);

/// Adds the number of a call `Version(2)` to the item. Returns false if it cannot be read.
[[nodiscard]] bool add_version(DraftItem& item, Expression call, const CppValues& values);

/// Makes unknown all but the name, for an item that code which we cannot follow may have changed.
void forget_fields(DraftItem& item);

/// The inputs, the outputs or the attributes, in their order.
struct DraftList {
  std::list<DraftItem> items;  ///< a list, since a `Referent` points into it while it grows
  bool is_known = true;        ///< false if it may have more items, or fewer
};

/// Null if the list has no item of this name.
const DraftItem* find_item(const DraftList& list, std::string_view name);

/// The inputs and outputs of an `OpDef`, or what an `OpAICoreConfig` overrides of them.
struct DraftOperands {
  DraftList inputs;
  DraftList outputs;
};

/// For a SoC that has either `config` or `other`. Where they differ, `config` becomes unknown.
void blend(DraftOperands& config, const DraftOperands& other);

/// What the constructor of an `OpDef` builds. A flag is set even by a call that is unsure.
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
