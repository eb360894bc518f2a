#pragma once

#include <cstddef>
#include <cstdint>

namespace optype_collector::internal {

constexpr std::uint64_t kMiB = std::uint64_t{1} << 20U;

constexpr std::uint64_t kMaxFileBytes = 64 * kMiB;
constexpr std::size_t kMaxJsonDepth = 64;
constexpr std::size_t kMaxPackages = 256;
constexpr std::size_t kMaxInstallerHeaderBytes = kMiB;
constexpr std::size_t kMaxMemberNameBytes = 4096;

/// A struct so that tests can reach each limit with a small archive.
struct ArchiveLimits {
  std::uint64_t unpacked_bytes = 8192 * kMiB;
  std::uint64_t members = 1'000'000;
  std::uint64_t declaration_bytes = 256 * kMiB;
};

}  // namespace optype_collector::internal
