#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <vector>

namespace optype_collector::internal {

/// A stable sort that only merges the stretches that are in order already. Names come so, a file or
/// a package at a time.
template <typename T, typename Less = std::less<>>
void sort_runs(std::vector<T>& items, Less less = {}) {
  std::vector<typename std::vector<T>::iterator> starts;
  for (auto at = items.begin(); at != items.end(); at = std::is_sorted_until(at, items.end(), less))
    starts.push_back(at);
  const auto start = [&](std::size_t run) {
    return run < starts.size() ? starts[run] : items.end();
  };
  for (std::size_t width = 1; width < starts.size(); width *= 2) {
    for (std::size_t run = 0; run + width < starts.size(); run += 2 * width)
      std::inplace_merge(start(run), start(run + width), start(run + 2 * width), less);
  }
}

}  // namespace optype_collector::internal
