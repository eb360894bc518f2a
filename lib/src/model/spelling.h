#pragma once

#include <bitset>
#include <string>
#include <string_view>
#include <unordered_set>

namespace optype_collector::internal {

/// The name in lower case and without underscores. CANN derives kernel file names in that way, so
/// names with one loose spelling are similar.
std::string loose_spelling(std::string_view name);

/// Picks a few names, and those similar to them, out of thousands.
class NameFilter {
 public:
  void add(std::string_view name);
  [[nodiscard]] bool admits(std::string_view name) const;
  [[nodiscard]] bool empty() const { return spellings_.empty(); }

 private:
  /// A bit for each pair of first and last letter turns most names away without hashing them.
  std::bitset<1024> ends_;
  std::unordered_set<std::string> spellings_;
};

}  // namespace optype_collector::internal
