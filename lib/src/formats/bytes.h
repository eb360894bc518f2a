#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>

namespace optype_collector::internal {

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

  /// Replaces `buffer` with up to `count` bytes from `offset`; fewer only at the end.
  void read_into(std::string& buffer, std::uint64_t offset, std::uint64_t count) {
    buffer.resize(offset < size() ? std::min(count, size() - offset) : 0);
    if (!buffer.empty()) read(offset, buffer.data(), buffer.size());
  }
};

}  // namespace optype_collector::internal
