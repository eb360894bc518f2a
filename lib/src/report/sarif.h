#pragma once

#include <ostream>
#include <string>
#include <string_view>

#include "optype_collector/report.h"

namespace optype_collector::internal {

/// SARIF 2.1.0, with a result for each entry.
void write_sarif_report(std::ostream& stream, const Report& report);

/// What a code-scanning page says of a kind of entry, in whole sentences.
struct RuleText {
  std::string summary;
  std::string consequence;  ///< what it does to the verdict
  std::string help;
};

/// `id` is a diagnostic's code, or `conflict`. A program that links the library may add diagnostics
/// with codes of its own, and those get a general text.
RuleText rule_text(std::string_view id);

}  // namespace optype_collector::internal
