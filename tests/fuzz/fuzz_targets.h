#pragma once

#include <string_view>

namespace optype_collector::testing {

enum class FuzzResult { accepted, refused, broke_a_property };

/// Feeds `input` to the named reader. The names are the folders of `fixtures/fuzz`.
FuzzResult try_input(std::string_view target, std::string_view input);

}  // namespace optype_collector::testing
