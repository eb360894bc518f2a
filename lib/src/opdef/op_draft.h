#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "cpp/values.h"
#include "optype_collector/signature.h"

namespace optype_collector::internal {

/// An input, an output or an attribute, as the calls on it so far have left it. It starts with
/// CANN's defaults, and a field is nothing where a call could not be read.
struct DraftItem {
  std::string name;
  std::optional<Param> param = Param::required;
  std::optional<std::uint32_t> version = 0;
  /// False if a call that bears on its API parameter may or may not be made.
  bool is_form_known = true;

  bool has_dtypes = false;
  std::optional<std::vector<std::string>> dtypes = {};
  std::string follows = {};  ///< the input whose dtypes it takes
  bool is_scalar = false;
  bool is_scalar_list = false;
  bool is_value_dependent = false;

  std::string type = {};
  bool has_value = false;
  std::optional<std::string> value = {};
};

/// Applies a call such as `.ParamType(OPTIONAL)`. `is_certain` is false under an `#if`.
void apply_call(DraftItem& item, std::string_view call, Expression arguments,
                const CppValues& values, bool is_certain);

/// For an item that code which we cannot follow may have changed.
void forget_fields(DraftItem& item);

struct DraftList {
  std::deque<DraftItem> items;  ///< a deque, since references to items are kept while it grows
  bool is_known = true;
};

/// Null if the list has no item of this name.
const DraftItem* find_item(const DraftList& list, std::string_view name);

/// The inputs and outputs of an `OpDef`, or what an `OpAICoreConfig` overrides of them.
struct DraftOperands {
  DraftList inputs;
  DraftList outputs;
};

/// Whether two configs override alike.
bool operator==(const DraftOperands& left, const DraftOperands& right);

bool overrides_nothing(const DraftOperands& config);

/// What the constructor of an `OpDef` builds.
struct OpDraft {
  DraftOperands operands;
  DraftList attributes;
  /// By SoC, in lower case. SoCs that are given one config share it.
  std::map<std::string, std::shared_ptr<const DraftOperands>> configs;
  /// Whether any config that it makes overrides something, whichever SoC that is given to.
  bool has_overrides = false;
  bool may_depend_on_values = false;  ///< an input has `.ValueDepend`, or may have
  std::string_view unread_version;    ///< the first `Version` in the text that could not be read
  /// Where the text has each `Version` and `ValueDepend` that was followed.
  std::set<const char*> version_calls_read;
};

/// The signature on a SoC with this config.
Signature signature_of(const OpDraft& draft, const DraftOperands& config);

/// The dtypes of an input or output, also where it follows another.
const std::optional<std::vector<std::string>>& dtypes_of(const DraftItem& item,
                                                         const DraftList& inputs);

}  // namespace optype_collector::internal
