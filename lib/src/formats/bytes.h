#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

#include <cstring>
#include "model/diagnostics.h"
#include "model/input_limits.h"

namespace optype_collector::internal {

/// Seconds and nanoseconds.
using FileTime = std::pair<std::int64_t, std::int64_t>;

/// A file's bytes, on disk or in an archive. Reading forwards is cheap; in a compressed archive,
/// reading backwards can mean unpacking again. Every member throws InputError.
class Bytes {
 public:
  Bytes() = default;
  virtual ~Bytes() = default;
  Bytes(const Bytes&) = delete;
  Bytes& operator=(const Bytes&) = delete;

  [[nodiscard]] virtual std::uint64_t size() const = 0;

  /// Reads exactly `count` bytes, which must lie within the size.
  virtual void read(std::uint64_t offset, char* out, std::size_t count) = 0;

  /// When a file on disk was last written; otherwise zero.
  [[nodiscard]] virtual FileTime written_at() const { return {}; }

  /// Gives back what reading holds, such as a descriptor. Reading on is still possible.
  virtual void release_handles() {}

  /// Replaces `buffer` with up to `count` bytes from `offset`; fewer only at the end.
  void read_into(std::string& buffer, std::uint64_t offset, std::uint64_t count) {
    buffer.resize(offset < size() ? std::min(count, size() - offset) : 0);
    if (!buffer.empty()) read(offset, buffer.data(), buffer.size());
  }
};

/// Bytes that are in memory already.
class MemoryBytes : public Bytes {
 public:
  explicit MemoryBytes(std::string_view bytes) : bytes_(bytes) {}

  [[nodiscard]] std::uint64_t size() const override { return bytes_.size(); }
  void read(std::uint64_t offset, char* out, std::size_t count) override {
    bytes_.copy(out, count, offset);
  }

 private:
  std::string_view bytes_;
};

/// Throws InputError if they are past the limit for one file.
inline void check_file_size(const Bytes& bytes) {
  if (bytes.size() > kMaxFileBytes) throw size_limit("the file", kMaxFileBytes);
}

/// All of the bytes, within that limit. The view is into `buffer`, which never shrinks, so that
/// reusing it costs nothing.
inline std::string_view read_all(Bytes& bytes, std::string& buffer) {
  check_file_size(bytes);
  if (buffer.size() < bytes.size()) std::string(bytes.size(), '\0').swap(buffer);
  bytes.read(0, buffer.data(), bytes.size());
  return {buffer.data(), bytes.size()};
}

/// Reads small records from a binary file through one buffer, and checks every offset.
class ByteWindow {
 public:
  /// `out_of_bounds` is thrown for a record that is not within the file.
  ByteWindow(Bytes& bytes, InputError out_of_bounds)
      : bytes_(bytes), out_of_bounds_(std::move(out_of_bounds)) {}

  [[nodiscard]] std::uint64_t size() const { return bytes_.size(); }

  /// The view lasts until the next call.
  std::string_view view(std::uint64_t offset, std::size_t count) {
    if (offset > size() || count > size() - offset) throw out_of_bounds_;
    const std::uint64_t end = start_ + buffer_.size();
    if (offset < start_ || offset > end) {
      bytes_.read_into(buffer_, offset, std::max(count, kBlockBytes));
      start_ = offset;
    } else if (offset + count > end) {
      // Keeping the overlap means that a forward walk never reads backwards.
      std::string more;
      bytes_.read_into(more, end, std::max(count, kBlockBytes));
      buffer_.erase(0, offset - start_) += more;
      start_ = offset;
    }
    return std::string_view(buffer_).substr(offset - start_, count);
  }

  /// A little-endian number, or a struct of them.
  template <typename Record>
  Record get(std::uint64_t offset) {
    static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__);
    Record record;
    std::memcpy(&record, view(offset, sizeof record).data(), sizeof record);
    return record;
  }

 private:
  static constexpr std::size_t kBlockBytes = 16384;

  Bytes& bytes_;
  InputError out_of_bounds_;
  std::string buffer_;
  std::uint64_t start_ = 0;
};

}  // namespace optype_collector::internal
