#include "fuzz/fuzz_targets.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

TEST_CASE("each fuzz input, and each cut of it, keeps its reader's properties") {
  for (const auto& target : std::filesystem::directory_iterator(FIXTURES "/fuzz")) {
    const std::string name = target.path().filename().string();
    std::size_t accepted = 0;
    for (const auto& file : std::filesystem::directory_iterator(target)) {
      const std::string input = content_of(file.path());
      // Long inputs are cut at every seventh byte, which is prime to any record size.
      for (std::size_t size = 0; size<input.size(); size += input.size()> 2000 ? 7U : 1U) {
        CAPTURE(file.path().string(), size);
        REQUIRE(try_input(name, input.substr(0, size)) != FuzzResult::broke_a_property);
      }
      const FuzzResult whole = try_input(name, input);
      REQUIRE(whole != FuzzResult::broke_a_property);
      if (whole == FuzzResult::accepted) ++accepted;
    }
    // A target that refuses all its seeds would pass without testing anything.
    CAPTURE(name);
    CHECK(accepted > 0);
  }
}

}  // namespace
}  // namespace optype_collector::testing
