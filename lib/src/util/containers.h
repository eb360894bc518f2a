#pragma once

#include <algorithm>
#include <functional>
#include <iterator>
#include <vector>

namespace optype_collector::internal {

// Plain loops, since the standard algorithms are unrolled, and so slow to compile and seldom
// inlined.
template <typename Range, typename Predicate>
bool any(const Range& range, Predicate predicate) {
  for (const auto& each : range) {
    if (predicate(each)) return true;
  }
  return false;
}

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value) {
  return any(range, [&](const auto& each) { return each == value; });
}

/// The first item for which the predicate holds; null if there is none.
template <typename Range, typename Predicate>
auto first_where(Range& range, Predicate predicate) -> decltype(&*std::begin(range)) {
  for (auto& each : range) {
    if (predicate(each)) return &each;
  }
  return nullptr;
}

/// What a function, or a member, gives for each item.
template <typename Range, typename Function>
auto mapped(const Range& range, Function function) {
  std::vector<std::decay_t<decltype(std::invoke(function, *std::begin(range)))>> results;
  results.reserve(std::size(range));
  for (const auto& each : range) results.push_back(std::invoke(function, each));
  return results;
}

/// `items` must be sorted.
template <typename T, typename Value>
bool contains_sorted(const std::vector<T>& items, const Value& value) {
  return std::binary_search(items.begin(), items.end(), value);
}

template <typename T, typename Predicate>
void remove_where(std::vector<T>& items, Predicate predicate) {
  items.erase(std::remove_if(items.begin(), items.end(), predicate), items.end());
}

template <typename T>
void append(std::vector<T>& items, std::vector<T> more) {
  items.insert(items.end(), std::make_move_iterator(more.begin()),
               std::make_move_iterator(more.end()));
}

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

template <typename T>
void sort_unique(std::vector<T>& items) {
  sort_runs(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// The items that `without` lacks. Both must be sorted.
template <typename T>
std::vector<T> difference(const std::vector<T>& items, const std::vector<T>& without) {
  std::vector<T> result;
  std::set_difference(items.begin(), items.end(), without.begin(), without.end(),
                      std::back_inserter(result));
  return result;
}

}  // namespace optype_collector::internal
