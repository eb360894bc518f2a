#pragma once

#include <algorithm>
#include <iterator>
#include <vector>

namespace optype_collector::internal {

template <typename Range, typename Value>
bool contains(const Range& range, const Value& value) {
  return std::find(std::begin(range), std::end(range), value) != std::end(range);
}

template <typename Range, typename Predicate>
bool any(const Range& range, Predicate predicate) {
  return std::any_of(std::begin(range), std::end(range), predicate);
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
