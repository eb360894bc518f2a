#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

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

  /// Frees what reading needs, such as a descriptor. A later read opens it again.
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

/// Throws InputError if the file is past the limit on the size of one.
inline void check_file_size(const Bytes& bytes) {
  if (bytes.size() > kMaxFileBytes) throw size_limit("the file", kMaxFileBytes);
}

/// The whole file. The view is into `buffer`, which never shrinks, so that reusing it costs
/// nothing. Throws InputError, also if the file is past the limit.
inline std::string_view read_all(Bytes& bytes, std::string& buffer) {
  check_file_size(bytes);
  if (buffer.size() < bytes.size()) std::string(bytes.size(), '\0').swap(buffer);
  bytes.read(0, buffer.data(), bytes.size());
  return {buffer.data(), bytes.size()};
}

}  // namespace optype_collector::internal
