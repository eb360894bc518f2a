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

std::optional<std::string> old_name_problem(const std::string& typed) {
  const std::string start = "--renamed '" + printable(typed) + "' ";
  if (!is_identifier(typed)) return start + "is not a C identifier";
  // The search derives spellings such as `row_norm` from `RowNorm`, whose capitals say where its
  // words begin. So `row_norm` and `ROW_NORM` themselves are refused.
  if (!any(typed, is_upper) || (contains(typed.substr(1), '_') && !any(typed, is_lower)))
    return start + "must be spelled as the OpType is, such as " + camel_case(lower_case(typed));
  return std::nullopt;
}

std::string camel_case(std::string_view text, bool (*keeps)(char)) {
  std::string result;
  bool starts_word = true;
  for (const char c : text) {
    if (keeps(c)) result += starts_word && is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
    starts_word = !keeps(c);
  }
  return result;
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
