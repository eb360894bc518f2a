#pragma once

#include <string_view>

namespace optype_collector::testing {

/// Feeds `input` to the named reader, which may accept or refuse it. Returns false if the result
/// breaks a property of that reader. The names are the folders of `fixtures/fuzz`.
bool holds_for_input(std::string_view target, std::string_view input);

}  // namespace optype_collector::testing
