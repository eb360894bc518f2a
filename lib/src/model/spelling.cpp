#include "model/spelling.h"

#include <algorithm>

#include "util/containers.h"

namespace optype_collector::internal {

std::string loose_spelling(std::string_view name) {
  std::string spelling = lower_case(name);
  spelling.erase(std::remove(spelling.begin(), spelling.end(), '_'), spelling.end());
  return spelling;
}

std::uint64_t loose_hash(std::string_view name) {
  std::uint64_t hash = kHashStart;
  for (const char c : name) {
    if (c != '_') hash = hashed(hash, lower_case(c));
  }
  return hash;
}

std::string pip_spelling(std::string_view name) {
  std::string spelling = lower_case(name);
  std::replace_if(
      spelling.begin(), spelling.end(), [](char c) { return c == '_' || c == '.'; }, '-');
  return spelling;
}

std::vector<std::string> shared_with(std::vector<std::string> names,
                                     std::vector<std::string> others) {
  sort_unique(others);
  remove_where(names, [&](const std::string& each) {
    return each.empty() || !contains_sorted(others, each);
  });
  return names;
}

std::vector<std::string> missing_from(std::vector<std::string> names,
                                      std::vector<std::string> others) {
  sort_unique(others);
  remove_where(names, [&](const std::string& each) {
    return each.empty() || contains_sorted(others, each);
  });
  return names;
}

void NameFilter::add(std::string_view name) {
  ends_.set(ends_of(name));
  spellings_.insert(loose_hash(name));
}

}  // namespace optype_collector::internal
