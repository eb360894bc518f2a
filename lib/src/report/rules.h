#pragma once

#include <string>
#include <string_view>

namespace optype_collector::internal {

/// What a code-scanning page says of a kind of entry, in whole sentences.
struct RuleText {
  std::string summary;
  std::string consequence;  ///< what it does to the verdict
  std::string help;
};

/// `id` is a diagnostic's code, or `conflict`. A code of a program's own gets a general text.
RuleText rule_text(std::string_view id);

}  // namespace optype_collector::internal
