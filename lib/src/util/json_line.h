#pragma once

#include <nlohmann/json.hpp>
#include <string>

namespace optype_collector::internal {

/// A value as JSON on one line. Bytes that are not UTF-8 become U+FFFD. Reports and stored files
/// have layouts of their own, and all spell their values in this way.
inline std::string json_line(const nlohmann::json& value) {
  return value.dump(-1, ' ', /*ensure_ascii=*/false, nlohmann::json::error_handler_t::replace);
}

}  // namespace optype_collector::internal
