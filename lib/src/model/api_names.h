#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "util/text.h"

namespace optype_collector::internal {

constexpr std::string_view kApiPrefix = "aclnn";
constexpr std::string_view kApiEnding = "GetWorkspaceSize";

/// The Name in `aclnnNameGetWorkspaceSize`, if `symbol` has that form.
inline std::optional<std::string_view> api_name_in(std::string_view symbol) {
  if (symbol.size() <= kApiPrefix.size() + kApiEnding.size() || !starts_with(symbol, kApiPrefix) ||
      !ends_with(symbol, kApiEnding)) {
    return std::nullopt;
  }
  return symbol.substr(kApiPrefix.size(), symbol.size() - kApiPrefix.size() - kApiEnding.size());
}

/// `Foo` for what a user types: `aclnnFoo` or `aclnnFooGetWorkspaceSize`.
inline std::optional<std::string> api_asked_for(std::string_view typed) {
  if (typed.size() <= kApiPrefix.size() || !starts_with(typed, kApiPrefix)) return std::nullopt;
  return std::string(api_name_in(typed).value_or(typed.substr(kApiPrefix.size())));
}

/// `V2`, `Tensor` or `V2Tensor`: what the build can add to an operator's name for another API.
inline bool is_generated_suffix(std::string_view suffix) {
  if (suffix.size() > 1 && suffix[0] == 'V' && is_digit(suffix[1]))
    suffix.remove_prefix(std::min(suffix.find_first_not_of("0123456789", 1), suffix.size()));
  return suffix.empty() || suffix == "Tensor";
}

/// Whether the API is one that a build generates for a hand-written API of the same operator.
inline bool is_inner_api(std::string_view name) { return starts_with(name, "Inner"); }

}  // namespace optype_collector::internal
