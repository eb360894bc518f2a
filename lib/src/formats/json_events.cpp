#include "formats/json_events.h"

#include <fmt/format.h>

#include <algorithm>

namespace optype_collector::internal {

InputError json_syntax_error(std::string_view text, std::size_t position,
                             const nlohmann::json::exception& cause) {
  // The message starts with an exception id, and can quote a token of any length.
  constexpr std::size_t kMaxLength = 240;
  std::string_view message = cause.what();
  message.remove_prefix(message.find("] ") + 2);
  std::string reason(message.substr(0, kMaxLength));
  if (message.size() > kMaxLength) reason += "...";

  if (dynamic_cast<const nlohmann::json::parse_error*>(&cause) == nullptr) {
    const std::string_view before = text.substr(0, position);
    reason =
        fmt::format("at line {}: {}", std::count(before.begin(), before.end(), '\n') + 1, reason);
  }
  return {code::kJsonParse, reason, "The file must be valid JSON, saved as UTF-8."};
}

void find_json_lines(std::string_view text, Declarations& declarations) {
  std::uint32_t line = 1;
  for (FileDeclaration& each : declarations) {
    const std::size_t at = text.find('"' + each.name + '"');
    if (at == std::string_view::npos) return;  // It is written with escapes.
    line += static_cast<std::uint32_t>(std::count(text.begin(), text.begin() + at, '\n'));
    each.line = line;
    text.remove_prefix(at + 1);
  }
}

}  // namespace optype_collector::internal
