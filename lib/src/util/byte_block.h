#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstring>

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

/// The block must have one.
inline std::size_t first_mark(ByteBlock block) {
  const auto [first, second] = halves_of(block);
  const std::uint64_t half = first != 0 ? first : second;
  const int bit =
      __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? __builtin_ctzll(half) : __builtin_clzll(half);
  return (first != 0 ? 0 : sizeof half) + static_cast<std::size_t>(bit) / 8;
}

/// The most that a byte may hold for `sum_of`, whose result must fit in one byte too.
constexpr std::size_t kMostInSum = 15;

inline std::size_t sum_of(ByteBlock block) {
  constexpr std::uint64_t kLowBits = 0x0101010101010101;
  const auto [first, second] = halves_of(block);
  // The product's top byte is the sum of all the bytes.
  return static_cast<std::size_t>(((first + second) * kLowBits) >> 56U);
}

}  // namespace optype_collector::internal
