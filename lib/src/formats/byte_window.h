#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>
#include <utility>

#include "formats/bytes.h"
#include "model/diagnostics.h"

namespace optype_collector::internal {

/// Reads small records from a binary file through one buffer, and checks every offset.
class ByteWindow {
 public:
  /// `out_of_bounds` is thrown for a record that is not within the file.
  ByteWindow(Bytes& bytes, InputError out_of_bounds)
      : bytes_(bytes), out_of_bounds_(std::move(out_of_bounds)) {}

  [[nodiscard]] std::uint64_t size() const { return bytes_.size(); }

  /// `count` bytes from `offset`. The view lasts until the next call.
  std::string_view view(std::uint64_t offset, std::size_t count) {
    if (offset > size() || count > size() - offset) throw out_of_bounds_;
    const std::uint64_t end = start_ + buffer_.size();
    if (offset < start_ || offset > end) {
      bytes_.read_into(buffer_, offset, std::max(count, kBlockBytes));
      start_ = offset;
    } else if (offset + count > end) {
      // The overlap stays in the buffer, since reading it again could restart a decompressor.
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
