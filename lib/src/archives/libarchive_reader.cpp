#include "archives/libarchive_reader.h"

#include <algorithm>
#include <cstdio>
#include <new>

#include "formats/damaged_archive.h"

namespace optype_collector::internal {

LibarchiveReader::LibarchiveReader() : handle_(archive_read_new(), archive_read_free) {
  constexpr std::size_t kBlockBytes = 32768;
  if (!handle_) throw std::bad_alloc();
  block_.resize(kBlockBytes);
}

int LibarchiveReader::open(Bytes& source) {
  size_ = source.size();
  archive_read_set_skip_callback(handle(), skip);
  archive_read_set_seek_callback(handle(), seek);
  return open([this, &source](char* out, std::size_t count) {
    count = std::min<std::uint64_t>(count, size_ - position_);
    source.read(position_, out, count);
    position_ += count;
    return count;
  });
}

int LibarchiveReader::open(Pull stream) {
  pull_ = std::move(stream);
  archive_read_set_read_callback(handle(), read);
  archive_read_set_callback_data(handle(), this);
  return archive_read_open1(handle());
}

void LibarchiveReader::throw_if_feed_failed() const {
  if (feed_failure_) std::rethrow_exception(feed_failure_);
}

void LibarchiveReader::fail() const {
  throw_if_feed_failed();
  const char* cause = archive_error_string(handle());
  throw damaged_archive(cause == nullptr ? "it ends early" : cause);
}

la_ssize_t LibarchiveReader::read(archive* /*handle*/, void* self, const void** block) {
  auto& reader = *static_cast<LibarchiveReader*>(self);
  *block = reader.block_.data();
  try {
    reader.throw_if_feed_failed();
    return static_cast<la_ssize_t>(reader.pull_(reader.block_.data(), reader.block_.size()));
  } catch (...) {
    reader.feed_failure_ = std::current_exception();
    return -1;
  }
}

la_int64_t LibarchiveReader::skip(archive* /*handle*/, void* self, la_int64_t count) {
  auto& reader = *static_cast<LibarchiveReader*>(self);
  // Stopping at the end lets libarchive see that a member is cut short.
  const std::uint64_t skipped =
      std::min(static_cast<std::uint64_t>(count), reader.size_ - reader.position_);
  reader.position_ += skipped;
  return static_cast<la_int64_t>(skipped);
}

la_int64_t LibarchiveReader::seek(archive* /*handle*/, void* self, la_int64_t offset, int whence) {
  auto& reader = *static_cast<LibarchiveReader*>(self);
  // `offset` is negative for a seek backwards. Unsigned addition wraps around, so it still gives
  // the right target. A target before the start wraps to a huge number, so the one check refuses a
  // seek past either end.
  auto target = static_cast<std::uint64_t>(offset);
  if (whence != SEEK_SET) target += whence == SEEK_END ? reader.size_ : reader.position_;
  if (target > reader.size_) return ARCHIVE_FATAL;
  reader.position_ = target;
  return static_cast<la_int64_t>(target);
}

}  // namespace optype_collector::internal
