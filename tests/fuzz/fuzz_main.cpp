#include <cstddef>
#include <cstdint>
#include <cstdlib>

#include "fuzz/fuzz_targets.h"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer fixes the name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  using namespace optype_collector::testing;
  if (try_input(FUZZ_TARGET, input) == FuzzResult::broke_a_property) std::abort();
  return 0;
}
