#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>

namespace optype_collector::internal {

/// Sixteen bytes that are compared at once, on any CPU. A comparison marks a byte by making it -1.
using ByteBlock = signed char __attribute__((vector_size(16)));

inline ByteBlock block_at(const char* bytes) {
  ByteBlock block;
  std::memcpy(&block, bytes, sizeof block);
  return block;
}

inline std::array<std::uint64_t, 2> halves_of(ByteBlock block) {
  std::array<std::uint64_t, 2> halves{};
  std::memcpy(halves.data(), &block, sizeof halves);
  return halves;
}

inline bool has_mark(ByteBlock block) {
  const auto [first, second] = halves_of(block);
  return (first | second) != 0;
}

/// The place of the first marked byte. The block must have one.
inline std::size_t first_mark(ByteBlock block) {
  static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "as all of CANN's CPUs are");
  const auto [first, second] = halves_of(block);
  const auto bit = static_cast<std::size_t>(__builtin_ctzll(first != 0 ? first : second));
  return (first != 0 ? 0 : sizeof first) + bit / 8;
}

/// Where the first of these characters stands from `at` on, or else the size of the text.
template <signed char... Wanted>
std::size_t find_any(std::string_view text, std::size_t at) {
  for (; at + sizeof(ByteBlock) <= text.size(); at += sizeof(ByteBlock)) {
    const ByteBlock found = ((block_at(text.data() + at) == Wanted) | ...);
    if (has_mark(found)) return at + first_mark(found);
  }
  while (at < text.size() && ((text[at] != Wanted) && ...)) ++at;
  return at;
}

/// The most that a byte may hold for `sum_of`. It adds all sixteen up in one byte, and 16 * 15
/// still fits there.
constexpr std::size_t kMostInSum = 15;

inline std::size_t sum_of(ByteBlock block) {
  constexpr std::uint64_t kLowBits = 0x0101010101010101;
  const auto [first, second] = halves_of(block);
  // The product's top byte is the sum of all the bytes.
  return static_cast<std::size_t>(((first + second) * kLowBits) >> 56U);
}

}  // namespace optype_collector::internal
