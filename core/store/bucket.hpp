#pragma once

#include "base/cells.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#elif defined(__wasm_simd128__)
#include <wasm_simd128.h>
#endif

namespace hashlife {

/// Reads a value that other threads may be writing, if `kShared`.
template <bool kShared, class T>
T read(const T& value) {
  if constexpr (kShared) {
    return __atomic_load_n(&value, __ATOMIC_ACQUIRE);
  } else {
    return value;
  }
}

/// The place of the lowest bit that is set. The compiler's own form spends an instruction on widening it.
inline std::size_t lowest_bit(std::uint64_t bits) {
#if defined(__x86_64__)
  asm("rep bsf %0, %0" : "+r"(bits) : : "cc");
  return bits;
#else
  return std::countr_zero(bits);
#endif
}

/// A byte that tells most keys of one bucket apart, never 0, sixteen times over.
struct alignas(16) HashTag {
  std::array<std::uint8_t, 16> bytes;

  /// From a table, which takes fewer instructions than spreading the byte.
  static const HashTag& of(std::uint64_t bits);
};

inline constexpr HashTag kNoTag{};
inline constexpr std::array<HashTag, 256> kEveryTag = [] {
  std::array<HashTag, 256> tags{};
  for (std::size_t i = 0; i < tags.size(); ++i) tags[i].bytes.fill(static_cast<std::uint8_t>(i == 0 ? 1 : i));
  return tags;
}();

inline const HashTag& HashTag::of(std::uint64_t bits) {
  return *reinterpret_cast<const HashTag*>(reinterpret_cast<const char*>(kEveryTag.data()) + (bits & 0xff0));
}

/// A tag is taken from the key's hash, until an index has more buckets than this and needs the same bits to
/// pick one.
constexpr std::size_t kMostPlainBuckets = std::size_t{1} << 20;

/// The 32 bits that a key's tag is taken from, 0 for empty space.
template <class Key>
std::uint64_t tag_bits(const Key& key, std::uint64_t hash, std::size_t buckets) {
  if (buckets <= kMostPlainBuckets) return hash;
  std::uint64_t sum = 0;
  for (const std::uint64_t word : words_of(key)) sum += word;
  return hash ^ (sum * 0x9e3779b97f4a7c15 >> 52);
}

/// One cache line of a table's index: twelve ids, and then the tag of each. Slots fill in order.
struct alignas(64) Bucket {
  static constexpr unsigned kSlots = 12;
  /// Stands for no slot. Its id and its tag are always 0.
  static constexpr unsigned kNoSlot = 15;

  std::array<Id, 16> words;

  Id& id(std::size_t slot) { return words[slot]; }
  std::uint8_t& tag(std::size_t slot) { return reinterpret_cast<std::uint8_t*>(&words[kSlots])[slot]; }

  /// A bit for each slot with this tag. With `kNoTag`, the bits from `kSlots` up are set as well.
  template <bool kShared>
  unsigned match(const HashTag& wanted) const {
    using Word [[gnu::may_alias]] = std::uint64_t;
    const Word* const tags = reinterpret_cast<const Word*>(&words[kSlots]);
#if defined(__SSE2__)
    const __m128i own = kShared ? _mm_set_epi64x(static_cast<long long>(read<true>(tags[1])),
                                                 static_cast<long long>(read<true>(tags[0])))
                                : _mm_load_si128(reinterpret_cast<const __m128i*>(tags));
    return _mm_movemask_epi8(_mm_cmpeq_epi8(own, _mm_load_si128(reinterpret_cast<const __m128i*>(&wanted))));
#elif defined(__aarch64__)
    const uint64x2_t own = kShared ? uint64x2_t{read<true>(tags[0]), read<true>(tags[1])} : vld1q_u64(tags);
    const uint8x16_t bits = vceqq_u8(vreinterpretq_u8_u64(own), vld1q_u8(wanted.bytes.data())) &
                            vreinterpretq_u8_u64(vdupq_n_u64(0x8040201008040201));
    return vaddvq_u16(vreinterpretq_u16_u8(vzip1q_u8(bits, vextq_u8(bits, bits, 8))));
#elif defined(__wasm_simd128__)
    return wasm_i8x16_bitmask(wasm_i8x16_eq(wasm_v128_load(tags), wasm_v128_load(&wanted)));
#else
    constexpr std::uint64_t kLow = 0x7f7f7f7f7f7f7f7f;
    const auto equal = [&](std::uint64_t word) {
      word ^= *reinterpret_cast<const Word*>(&wanted);
      return static_cast<unsigned>((~(((word & kLow) + kLow) | word | kLow) * 0x0002040810204081) >> 56);
    };
    return equal(read<kShared>(tags[0])) | equal(read<kShared>(tags[1])) << 8;
#endif
  }

  /// The id in the first slot with this tag, or 0. It takes no branch.
  template <bool kShared>
  Id likely_id(const HashTag& wanted) const {
    return read<kShared>(words[lowest_bit(match<kShared>(wanted) | 1U << kNoSlot)]);
  }
};

}  // namespace hashlife
