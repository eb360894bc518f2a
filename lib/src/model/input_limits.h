#pragma once

#include <cstddef>
#include <cstdint>

#include "model/diagnostics.h"

namespace optype_collector::internal {

constexpr std::uint64_t kMiB = std::uint64_t{1} << 20U;

constexpr std::uint64_t kMaxFileBytes = 64 * kMiB;
constexpr std::size_t kMaxJsonDepth = 64;
/// In a file that is parsed into a tree, such as an allow file or a prototype file.
constexpr std::size_t kMaxJsonValues = 1'000'000;
constexpr std::size_t kMaxDeclarations = 1'000'000;
/// Of inputs, outputs or attributes. A signature with more is unknown.
constexpr std::size_t kMaxSignatureItems = 4096;
/// Distinct ones, of one name in one layer of a package. The rest count as unread.
constexpr std::size_t kMaxDefinitions = 32;
/// Of distinct declarations of one name, besides those with CANN. The rest count as unread.
constexpr std::size_t kMaxComparedPairs = 512;
/// In a conflict among more projects, a difference is listed once, for the first pair that has it.
constexpr std::size_t kMaxNamedProjects = 16;
constexpr std::size_t kMaxSocs = 256;
constexpr std::size_t kMaxPackages = 256;
/// Before builds of one package are merged. Each pair is looked at.
constexpr std::size_t kMaxBuilds = 1024;
constexpr std::size_t kMaxInstallerHeaderBytes = kMiB;
constexpr std::size_t kMaxMemberNameBytes = 4096;
constexpr std::size_t kMaxFolderDepth = 256;
constexpr std::size_t kMaxArchiveDepth = 4;

/// The limits for all that one PATH holds. A struct, so that tests can reach them with small input.
struct SearchLimits {
  std::uint64_t unpacked_bytes = 8192 * kMiB;
  std::uint64_t members = 1'000'000;
  std::uint64_t declaration_bytes = 256 * kMiB;
};

/// Stops a reader before a small file of endless names fills the memory. An attribute takes as much
/// room as a name, so it counts as one.
class DeclarationCount {
 public:
  /// Throws InputError past the limit.
  void add(std::size_t more) {
    count_ += more;
    if (count_ > kMaxDeclarations) throw count_limit("declarations", kMaxDeclarations);
  }

 private:
  std::size_t count_ = 0;
};

}  // namespace optype_collector::internal
