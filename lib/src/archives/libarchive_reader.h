#pragma once

#include <archive.h>
#include <archive_entry.h>

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <memory>
#include <vector>

#include "formats/bytes.h"

namespace optype_collector::internal {

/// Fills a buffer with up to `count` bytes, and returns how many; 0 at the end.
using Pull = std::function<std::size_t(char* out, std::size_t count)>;

/// A libarchive handle that is fed from C++. An exception must not cross libarchive, so one from
/// the feed is kept, and thrown when libarchive has returned.
class LibarchiveReader {
 public:
  LibarchiveReader();

  [[nodiscard]] archive* handle() const { return handle_.get(); }

  // Both return libarchive's status. Only with `Bytes` can libarchive skip and seek.
  int open(Bytes& source);
  int open(Pull stream);

  /// Throws what the source or the stream threw while libarchive was reading from it, if anything.
  void throw_if_feed_failed() const;
  /// Throws what the feed threw, or else an InputError with libarchive's message.
  [[noreturn]] void fail() const;

 private:
  static la_ssize_t read(archive* handle, void* self, const void** block);
  static la_int64_t skip(archive* handle, void* self, la_int64_t count);
  static la_int64_t seek(archive* handle, void* self, la_int64_t offset, int whence);

  Pull pull_;
  std::uint64_t position_ = 0;
  std::uint64_t size_ = 0;
  std::vector<char> block_;
  std::exception_ptr feed_failure_;
  std::unique_ptr<archive, int (*)(archive*)> handle_;
};

}  // namespace optype_collector::internal
