#pragma once

#include <charconv>
#include <optional>
#include <string_view>
#include <utility>

namespace optype_collector::internal {

using MajorMinor = std::pair<unsigned, unsigned>;

/// The first two numbers of `7.7.0.1.238` or `9.0.0-beta.2`.
inline std::optional<MajorMinor> major_minor(std::string_view version) {
  const char* end = version.data() + version.size();
  MajorMinor numbers;
  const std::from_chars_result major = std::from_chars(version.data(), end, numbers.first);
  if (major.ec != std::errc() || major.ptr == end || *major.ptr != '.') return std::nullopt;
  if (std::from_chars(major.ptr + 1, end, numbers.second).ec != std::errc()) return std::nullopt;
  return numbers;
}

}  // namespace optype_collector::internal
