#include "model/spelling.h"

#include <algorithm>

#include "util/text.h"

namespace optype_collector::internal {
namespace {

std::size_t ends_of(std::string_view name) {
  while (!name.empty() && name.front() == '_') name.remove_prefix(1);
  while (!name.empty() && name.back() == '_') name.remove_suffix(1);
  if (name.empty()) return 0;
  // A letter's low five bits are the same in both cases.
  const auto bits = [](char c) { return static_cast<std::size_t>(c) & 31U; };
  return bits(name.front()) * 32 + bits(name.back());
}

}  // namespace

std::string loose_spelling(std::string_view name) {
  std::string spelling = lower_case(name);
  spelling.erase(std::remove(spelling.begin(), spelling.end(), '_'), spelling.end());
  return spelling;
}

void NameFilter::add(std::string_view name) {
  ends_.set(ends_of(name));
  spellings_.insert(loose_spelling(name));
}

bool NameFilter::admits(std::string_view name) const {
  return ends_[ends_of(name)] && spellings_.count(loose_spelling(name)) != 0;
}

}  // namespace optype_collector::internal
