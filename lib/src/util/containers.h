#pragma once

#include <algorithm>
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

template <typename T>
void sort_unique(std::vector<T>& items) {
  if (!std::is_sorted(items.begin(), items.end())) std::sort(items.begin(), items.end());
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

/// Both must be sorted.
template <typename T>
std::vector<T> difference(const std::vector<T>& items, const std::vector<T>& without) {
  std::vector<T> result;
  std::set_difference(items.begin(), items.end(), without.begin(), without.end(),
                      std::back_inserter(result));
  return result;
}

}  // namespace optype_collector::internal
