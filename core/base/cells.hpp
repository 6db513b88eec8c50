#pragma once

// The plain data that trees, kernels and formats share.

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#if defined(__SSE4_2__)
#include <nmmintrin.h>
#elif defined(__ARM_FEATURE_CRC32)
#include <arm_acle.h>
#endif

namespace hashlife {

/// Names a node within its level. 0 is empty space at every level.
using Id = std::uint32_t;

/// A square of level L has side 2^L.
constexpr unsigned kLeafLevel = 4;
constexpr unsigned kLeafSide = 1U << kLeafLevel;

enum Quadrant : std::uint8_t { kNW, kNE, kSW, kSE };

/// Compares small plain objects a word at a time, without a branch: 0 if they are the same.
template <class T>
std::uint64_t difference(const T& a, const T& b) {
  std::array<std::uint64_t, sizeof(T) / 8> x;
  std::array<std::uint64_t, sizeof(T) / 8> y;
  std::memcpy(x.data(), &a, sizeof(T));
  std::memcpy(y.data(), &b, sizeof(T));
  std::uint64_t bits = 0;
  for (std::size_t i = 0; i < x.size(); ++i) bits |= x[i] ^ y[i];
  return bits;
}

/// The same test, for where it is branched on.
template <class T>
bool is_same(const T& a, const T& b) {
#if defined(__SSE4_2__)
  __m128i bits = _mm_setzero_si128();
  for (std::size_t i = 0; i < sizeof(T) / 16; ++i) {
    bits |= _mm_loadu_si128(reinterpret_cast<const __m128i*>(&a) + i) ^
            _mm_loadu_si128(reinterpret_cast<const __m128i*>(&b) + i);
  }
  return _mm_testz_si128(bits, bits) != 0;
#else
  return difference(a, b) == 0;
#endif
}

/// The four children of a square, indexed by `Quadrant`.
struct Quad {
  std::array<Id, 4> child;

  Id& operator[](std::size_t quadrant) { return child[quadrant]; }
  Id operator[](std::size_t quadrant) const { return child[quadrant]; }
  bool empty() const { return *this == Quad{}; }
  friend bool operator==(const Quad& a, const Quad& b) { return difference(a, b) == 0; }
};

/// 16 by 16 cells. Bit x of `rows[y]` is the cell in column x of row y.
struct Leaf {
  std::array<std::uint16_t, kLeafSide> rows;

  bool empty() const { return *this == Leaf{}; }
  friend bool operator==(const Leaf& a, const Leaf& b) { return difference(a, b) == 0; }
};

/// Bits set in a word. Where there is no instruction for it, the library call is slow.
constexpr unsigned count_bits(std::uint64_t word) {
#if defined(__POPCNT__) || defined(__aarch64__) || defined(__wasm__)
  return std::popcount(word);
#else
  word -= (word >> 1) & 0x5555555555555555;
  word = (word & 0x3333333333333333) + ((word >> 2) & 0x3333333333333333);
  return static_cast<unsigned>((((word + (word >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101) >> 56);
#endif
}

__extension__ using Uint128 = unsigned __int128;

inline std::uint64_t high_product(std::uint64_t a, std::uint64_t b) {
  return static_cast<std::uint64_t>(Uint128{a} * b >> 64);
}

/// Mixes two words so that both ends of the result depend on all of their bits.
constexpr std::uint64_t mix(std::uint64_t a, std::uint64_t b) {
  const Uint128 product = Uint128{a ^ 0x9e3779b97f4a7c15} * (b ^ 0xd1b54a32d192ed03);
  return static_cast<std::uint64_t>(product) ^ static_cast<std::uint64_t>(product >> 64);
}

template <class Key>
auto words_of(const Key& key) {
  return std::bit_cast<std::array<std::uint64_t, sizeof(Key) / sizeof(std::uint64_t)>>(key);
}

/// 32 bits, of a `Quad` or a `Leaf`. It is 0 for empty space.
template <class Key>
std::uint64_t hash_of(const Key& key) {
  std::uint64_t hash = 0;
#if defined(__SSE4_2__) || defined(__ARM_FEATURE_CRC32)
  for (const std::uint64_t word : words_of(key)) {
#if defined(__SSE4_2__)
    // The intrinsic spends an instruction on clearing clear bits.
    asm("crc32q %1, %0" : "+r"(hash) : "rm"(word));
#else
    hash = __crc32cd(static_cast<std::uint32_t>(hash), word);
#endif
  }
  return hash;
#else
  constexpr std::uint64_t kOdd = 0x9e3779b97f4a7c15;
  for (const std::uint64_t word : words_of(key)) {
    hash = (hash ^ word) * kOdd;
    hash ^= hash >> 32;
  }
  return hash * kOdd >> 32;
#endif
}

}  // namespace hashlife
