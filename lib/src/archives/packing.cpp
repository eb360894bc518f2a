#include "archives/packing.h"

#include <array>
#include <charconv>

#include "formats/makeself.h"
#include "util/containers.h"
#include "util/paths.h"
#include "util/text.h"

namespace optype_collector::internal {
namespace {

using namespace std::string_view_literals;

/// The magic number of a packing, and where in a file it stands.
struct Sniffer {
  std::size_t offset;
  std::string_view magic;
  Packing packing;
};

constexpr std::array kSniffers = {
    Sniffer{0, "\x1F\x8B"sv, Packing::gzip},
    Sniffer{0, "PK\x03\x04"sv, Packing::zip},
    Sniffer{0, "PK\x05\x06"sv, Packing::zip},  // a zip without members
    Sniffer{0, "\xFD\x37zXZ\0"sv, Packing::compressed},
    Sniffer{4, "1AY&SY"sv, Packing::compressed},            // bzip2
    Sniffer{0, "\x28\xB5\x2F\xFD"sv, Packing::compressed},  // zstd
    Sniffer{0, "\x50\x2A\x4D\x18"sv, Packing::compressed},  // pzstd
    Sniffer{0, "\x04\x22\x4D\x18"sv, Packing::compressed},  // lz4
    Sniffer{0, "\x02\x21\x4C\x18"sv, Packing::compressed},  // lz4 -l
    Sniffer{0, "\x5D\0\0"sv, Packing::compressed},          // lzma
    Sniffer{0, "LZIP\x01"sv, Packing::compressed},
    Sniffer{0, "\x1F\x9D"sv, Packing::compressed},  // compress
    Sniffer{0, "!<arch>\ndebian"sv, Packing::deb},
    Sniffer{0, "\xED\xAB\xEE\xDB"sv, Packing::rpm},
    Sniffer{0, "7z\xBC\xAF\x27\x1C"sv, Packing::seven_zip},
};

/// A suffix only says that a file claims to be an archive. `rar` has no row in `kSniffers`, and so
/// cannot be unpacked.
constexpr std::array kArchiveSuffixes = {"whl",  "zip", "tar", "tgz", "txz", "tbz2",
                                         "tzst", "deb", "rpm", "7z",  "rar"};
constexpr std::array kCompressedSuffixes = {"gz", "xz", "bz2", "zst", "lz4", "lzma"};

/// The oldest tars have no magic number, so a tar is known by its first header's checksum.
bool is_tar_header(std::string_view start) {
  constexpr std::size_t kSumAt = 148;
  constexpr std::size_t kSumBytes = 8;
  constexpr std::size_t kMagicAt = 257;
  constexpr int kOctal = 8;
  if (start.size() < kSniffBytes) return false;
  const std::string_view magic = start.substr(kMagicAt);
  if (starts_with(magic, "ustar\0"sv) || starts_with(magic, "ustar  \0"sv)) return true;
  const std::string_view digits = trim(start.substr(kSumAt, kSumBytes));
  unsigned stated = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), stated, kOctal);
  // The checksum adds up the header's bytes, with spaces in place of its own field.
  unsigned sum = 0;
  for (std::size_t at = 0; at < kSniffBytes; ++at) {
    sum += at >= kSumAt && at < kSumAt + kSumBytes ? unsigned{' '}
                                                   : static_cast<unsigned char>(start[at]);
  }
  // The fields before the checksum are padded with NULs, so text whose sum matches by chance is
  // still no tar.
  return sum == stated && start.find('\0') < kSumAt;
}

}  // namespace

std::optional<Packing> sniff(std::string_view start) {
  if (is_makeself(start)) return Packing::installer;
  // A tar starts with a member's name, which can look like any of the magic numbers.
  if (is_tar_header(start)) return Packing::tar;
  for (const Sniffer& row : kSniffers) {
    if (start.size() > row.offset && starts_with(start.substr(row.offset), row.magic)) {
      return row.packing;
    }
  }
  return std::nullopt;
}

Suffix suffix_of(std::string_view name) {
  const std::string last = lower_suffix(name);
  if (last == "run") return Suffix::installer;
  if (contains(kArchiveSuffixes, last)) return Suffix::archive;
  if (!contains(kCompressedSuffixes, last)) return Suffix::other;
  const bool is_tar = lower_suffix(name.substr(0, name.rfind('.'))) == "tar";
  return is_tar ? Suffix::archive : Suffix::compressed;
}

}  // namespace optype_collector::internal
