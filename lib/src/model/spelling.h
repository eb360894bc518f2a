#pragma once

#include <bitset>
#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

namespace optype_collector::internal {

/// The name in lower case and without underscores. CANN derives kernel file names in that way, so
/// names with one loose spelling are similar.
std::string loose_spelling(std::string_view name);

/// A hash of that spelling, which takes no memory to make.
std::uint64_t loose_hash(std::string_view name);

/// A distribution's name as pip compares it: `Fast_Infer` and `fast-infer` are one.
std::string pip_spelling(std::string_view name);

/// The names that `others` has too, or that it lacks, in their order.
std::vector<std::string> names_among(const std::vector<std::string>& names,
                                     std::vector<std::string> others, bool is_shared);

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
  static std::size_t ends_of(std::string_view name) {
    while (!name.empty() && name.front() == '_') name.remove_prefix(1);
    while (!name.empty() && name.back() == '_') name.remove_suffix(1);
    if (name.empty()) return 0;
    // A letter's low five bits are the same in both cases.
    const auto bits = [](char c) { return static_cast<std::size_t>(c) & 31U; };
    return bits(name.front()) * 32 + bits(name.back());
  }

  /// A bit for each pair of first and last letter turns most names away without hashing them.
  std::bitset<1024> ends_;
  std::unordered_set<std::uint64_t> spellings_;
};

}  // namespace optype_collector::internal
