#pragma once

// How the names of operators and APIs are spelled.

#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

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

/// Whether the build can add this to an operator's name to name an API: nothing, `V2`, `Tensor` or
/// `V2Tensor`.
inline bool is_generated_suffix(std::string_view suffix) {
  if (suffix.size() > 1 && suffix[0] == 'V' && is_digit(suffix[1]))
    suffix.remove_prefix(std::min(suffix.find_first_not_of("0123456789", 1), suffix.size()));
  return suffix.empty() || suffix == "Tensor";
}

/// Whether the API is one that a build generates for a hand-written API of the same operator.
inline bool is_inner_api(std::string_view name) { return starts_with(name, "Inner"); }

/// The name in lower case and without underscores. CANN derives kernel file names in that way, so
/// names with one loose spelling are similar.
std::string loose_spelling(std::string_view name);

/// A hash of that spelling, which takes no memory to make.
std::uint64_t loose_hash(std::string_view name);

/// Why `--renamed` cannot search for this name, or nothing if it can.
std::optional<std::string> old_name_problem(const std::string& typed);

/// The runs of characters that `keeps` takes, each begun with a capital: `row_norm` gives
/// `RowNorm`.
std::string camel_case(std::string_view text, bool (*keeps)(char) = is_alphanumeric);

/// A distribution's name as pip compares it: `Fast_Infer` and `fast-infer` are one.
std::string pip_spelling(std::string_view name);

// The names that `others` has too, and those that it lacks, in their order. Empty ones are neither.

std::vector<std::string> shared_with(std::vector<std::string> names,
                                     std::vector<std::string> others);
std::vector<std::string> missing_from(std::vector<std::string> names,
                                      std::vector<std::string> others);

/// Picks a few names, and those similar to them, out of thousands.
class NameFilter {
 public:
  NameFilter() = default;
  explicit NameFilter(std::string_view name) { add(name); }

  void add(std::string_view name);
  [[nodiscard]] bool admits(std::string_view name) const {
    return ends_[ends_of(name)] && spellings_.count(loose_hash(name)) != 0;
  }
  [[nodiscard]] bool empty() const { return spellings_.empty(); }

 private:
  static constexpr std::size_t kLetterCodes = 32;

  static std::size_t ends_of(std::string_view name) {
    while (!name.empty() && name.front() == '_') name.remove_prefix(1);
    while (!name.empty() && name.back() == '_') name.remove_suffix(1);
    if (name.empty()) return 0;
    // A letter's low five bits are the same in both cases.
    const auto bits = [](char c) { return static_cast<std::size_t>(c) & (kLetterCodes - 1); };
    return bits(name.front()) * kLetterCodes + bits(name.back());
  }

  /// A bit for each pair of first and last letter turns most names away without hashing them.
  std::bitset<kLetterCodes * kLetterCodes> ends_;
  std::unordered_set<std::uint64_t> spellings_;
};

}  // namespace optype_collector::internal
