#pragma once

#include <string>
#include <vector>

#include "optype_collector/resolution.h"

namespace optype_collector::internal {

/// What a clash does to callers, worst first.
enum class Harm { wrong_arguments, other_results, other_dtypes, unknown, none_seen };

Harm harm_of(const InterfaceComparison& interfaces);

/// The first six, and then how many more there are.
std::vector<std::string> some_differences(std::vector<std::string> differences);

/// `same`, `unknown`, or `different` and how.
std::string interface_text(const InterfaceComparison& interfaces);

/// What follows from the worst difference. With none, what was compared and what was not.
std::string effect_text(const InterfaceComparison& interfaces);

}  // namespace optype_collector::internal
