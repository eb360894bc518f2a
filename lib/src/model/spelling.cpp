#include "model/spelling.h"

#include <algorithm>

#include "util/text.h"

namespace optype_collector::internal {

std::string loose_spelling(std::string_view name) {
  std::string spelling = lower_case(name);
  spelling.erase(std::remove(spelling.begin(), spelling.end(), '_'), spelling.end());
  return spelling;
}

std::string pip_spelling(std::string_view name) {
  std::string spelling = lower_case(name);
  std::replace_if(
      spelling.begin(), spelling.end(), [](char c) { return c == '_' || c == '.'; }, '-');
  return spelling;
}

void NameFilter::add(std::string_view name) {
  ends_.set(ends_of(name));
  spellings_.insert(loose_spelling(name));
}

}  // namespace optype_collector::internal
