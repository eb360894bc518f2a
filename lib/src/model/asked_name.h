#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace optype_collector::internal {

/// The name in what a user gives to `--which`, which is often pasted from a log.
struct AskedName {
  enum class Style {
    plain,
    api,      ///< `aclnnFoo` or `aclnnFooGetWorkspaceSize`
    pytorch,  ///< `npu_foo_bar` or `torch.ops.x.foo_bar`; matched by its loose spelling
    kernel,   ///< `FooBar_<hash>_…`
    optype,   ///< a message says that it is the OpType, as in `op type Foo`
  };

  std::string name;
  Style style = Style::plain;
};

/// Nothing for a comma list, or for words among which there is no such name.
std::optional<AskedName> asked_name(std::string_view text);

}  // namespace optype_collector::internal
