#pragma once

#include <algorithm>
#include <numeric>
#include <string_view>
#include <utility>
#include <vector>

// All inline, since the CLI uses it too, and a shared library hides what is not public.

namespace optype_collector::internal {

/// How many characters must be added, dropped, changed or swapped to make one of the other.
inline std::size_t edit_distance(std::string_view left, std::string_view right) {
  std::vector<std::size_t> row(right.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  std::vector<std::size_t> last = row;
  for (std::size_t i = 1; i <= left.size(); ++i) {
    const std::vector<std::size_t> before_last = std::exchange(last, row);
    row[0] = i;
    for (std::size_t j = 1; j <= right.size(); ++j) {
      const std::size_t change = left[i - 1] == right[j - 1] ? 0 : 1;
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, last[j - 1] + change});
      if (i > 1 && j > 1 && left[i - 1] == right[j - 2] && left[i - 2] == right[j - 1])
        row[j] = std::min(row[j], before_last[j - 2] + 1);
    }
  }
  return row.back();
}

/// The one of `known`, which must not be empty, that a mistyped word most likely stands for.
template <typename Range>
std::string_view nearest(std::string_view word, const Range& known) {
  constexpr std::size_t kLongestWord = 64;
  word = word.substr(0, kLongestWord);
  // A known word that starts with what was typed beats any that is only close in spelling.
  const auto rank = [&](std::string_view each) {
    const bool is_abbreviated = each.substr(0, word.size()) == word;
    return std::pair(!is_abbreviated, edit_distance(word, each));
  };
  return *std::min_element(std::begin(known), std::end(known),
                           [&](auto& left, auto& right) { return rank(left) < rank(right); });
}

}  // namespace optype_collector::internal
