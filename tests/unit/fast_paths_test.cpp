#include <random>

#include "formats/cpp_tokens.h"
#include "support/catch.h"
#include "support/sandbox.h"
#include "util/sort_runs.h"

namespace optype_collector::testing {
namespace {

TEST_CASE("merging runs gives what a stable sort does") {
  using Item = std::pair<std::size_t, std::size_t>;
  const auto by_key = [](const Item& left, const Item& right) { return left.first < right.first; };
  std::minstd_rand random;
  for (std::size_t size = 0; size < 100; ++size) {
    std::vector<Item> items;
    while (items.size() < size) items.emplace_back(random() % 10, items.size());
    std::vector<Item> expected = items;
    std::stable_sort(expected.begin(), expected.end(), by_key);
    internal::sort_runs(items, by_key);
    CHECK(items == expected);
  }
}

TEST_CASE("every line is counted, however close together the lines end") {
  for (const char* line_end : {"\n", "\r", "\r\n", " \r\n"}) {
    std::string text;
    for (std::uint32_t line = 1; line < 600; ++line, text += line_end) {
      const std::string whole = text + "x";
      internal::CppTokens tokens(whole);
      REQUIRE(tokens.line_of(tokens.next()) == line);
    }
  }
}

}  // namespace
}  // namespace optype_collector::testing
