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

std::vector<std::string> names_among(const std::vector<std::string>& names,
                                     std::vector<std::string> others, bool is_shared) {
  sort_unique(others);
  std::vector<std::string> found;
  for (const std::string& name : names) {
    if (!name.empty() && contains_sorted(others, name) == is_shared) found.push_back(name);
  }
  return found;
}

void NameFilter::add(std::string_view name) {
  ends_.set(ends_of(name));
  spellings_.insert(loose_hash(name));
}

}  // namespace optype_collector::internal
