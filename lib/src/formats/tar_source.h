#pragma once

#include <archive.h>
#include <zlib.h>

#include <array>
#include <cstdint>
#include <limits>
#include <string_view>

#include "formats/makeself.h"
#include "util/files.h"

namespace optype_collector::internal {

constexpr std::size_t kArchiveBlockBytes = 65536;

InputError damaged_archive(std::string_view cause);

/// Feeds libarchive a tar, compressed or not. zlib does the unpacking because libarchive's gzip
/// filter ignores the checksum, so a flipped bit could silently rename an operator.
class TarSource {
 public:
  /// Throws InputError.
  TarSource(const InputFile& file, Payload payload, std::uint64_t max_bytes);
  ~TarSource();
  TarSource(const TarSource&) = delete;
  TarSource& operator=(const TarSource&) = delete;

  /// libarchive's read callback; `self` is a TarSource.
  static la_ssize_t read(archive* reader, void* self, const void** block);

  /// Reports what `read` could not: an exception must not cross libarchive.
  void throw_if_failed() const;

 private:
  gzFile stream_ = nullptr;
  int status_ = Z_OK;
  std::uint64_t max_bytes_;
  std::uint64_t end_ = std::numeric_limits<std::uint64_t>::max();
  std::uint64_t delivered_ = 0;
  std::array<char, kArchiveBlockBytes> block_{};
};

}  // namespace optype_collector::internal
