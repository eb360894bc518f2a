#include "fuzz/fuzz_targets.h"
#include "support/catch.h"
#include "support/sandbox.h"

namespace optype_collector::testing {
namespace {

TEST_CASE("each fuzz input, and each cut of it, keeps its reader's properties") {
  for (const auto& target : std::filesystem::directory_iterator(FIXTURES "/fuzz")) {
    for (const auto& file : std::filesystem::directory_iterator(target)) {
      const std::string input = content_of(file.path());
      for (std::size_t size = 0; size <= input.size(); ++size) {
        CAPTURE(file.path().string(), size);
        REQUIRE(holds_for_input(target.path().filename().string(), input.substr(0, size)));
      }
    }
  }
}

}  // namespace
}  // namespace optype_collector::testing
