#pragma once

#include <cstddef>
#include <optional>
#include <string_view>

namespace optype_collector::internal {

/// How an archive is packed. `gzip` and `compressed` hold a tar.
enum class Packing { installer, tar, gzip, compressed, zip, deb, rpm, seven_zip };

/// How much of a file's start `sniff` needs.
constexpr std::size_t kSniffBytes = 512;

/// The packing that a file with this start has, if any.
std::optional<Packing> sniff(std::string_view start);

/// What a file's name says of its content.
enum class Suffix {
  other,
  compressed,  ///< such as `.gz`: it may or may not hold a tar
  archive,
  installer,
};

Suffix suffix_of(std::string_view name);

}  // namespace optype_collector::internal
