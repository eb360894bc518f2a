#pragma once

#include <optional>
#include <string>
#include <vector>

#include "optype_collector/config.h"

namespace optype_collector {

// In all of these, what could not be read is unknown, for that field alone, and is no difference.

/// How many tensors an input or output takes: one, at most one, or a list.
enum class Param { required, optional, dynamic };

/// An input or an output.
struct Operand {
  std::string name;  ///< empty if it is unknown
  std::optional<Param> param = {};
  /// On one SoC, sorted, and spelled as `float32` and `bfloat16` are.
  std::optional<std::vector<std::string>> dtypes = {};
};

struct Attribute {
  std::string name;
  std::string type = {};  ///< as in an operator list, such as `listInt`; empty if it is unknown
  std::optional<bool> has_default = {};
  /// Such as `1e-06`, `false`, `NCHW` or `[1, 2]`. Nothing if it has none, or that is unknown.
  std::optional<std::string> default_value = {};
};

/// What an operator takes and gives, in order.
struct Signature {
  std::optional<std::vector<Operand>> inputs = {};
  std::optional<std::vector<Operand>> outputs = {};
  std::optional<std::vector<Attribute>> attributes = {};
  /// False if it was made from an `Interface`, whose attribute names are in no order.
  bool has_attribute_order = true;
};

/// The C types that `aclnnNameGetWorkspaceSize` takes, such as `aclTensor*`, without `const` and
/// without the last two.
using Parameters = std::vector<std::string>;

/// A way in which two declarations of a name can differ. In the order of their names.
enum class Aspect { api, attributes, defaults, dtypes, inputs, outputs };

/// Whether callers of one side pass wrong arguments to the other, if the two differ in this.
OPTYPE_COLLECTOR_API bool is_breaking(Aspect aspect);

}  // namespace optype_collector
