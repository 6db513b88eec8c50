#pragma once

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>

#include "base/cells.hpp"

#if defined(__SSE2__)
#include <emmintrin.h>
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

/// One cache line of a table's index: twelve ids, each with a byte of its key's hash. Slots fill in order.
struct alignas(64) Bucket {
  static constexpr unsigned kSlots = 12;
  static constexpr unsigned kAllSlots = (1U << kSlots) - 1;

  /// Twelve tags, a byte each, and a last byte in which a rebuild counts the slots that it has filled.
  std::array<std::uint64_t, 2> tag_words;
  std::array<Id, kSlots> ids;

  std::uint8_t& tag(unsigned slot) { return reinterpret_cast<std::uint8_t*>(tag_words.data())[slot]; }
  std::uint8_t& filled() { return tag(15); }

  /// A tag in the form that is compared: four times over.
  static std::uint32_t spread(std::uint8_t tag) { return tag * 0x01010101U; }

  /// A bit for each slot with one of these spread tags. Bits from `kSlots` up mean nothing.
  template <bool kShared, class... Tags>
  unsigned match(Tags... wanted) const {
#if defined(__SSE2__)
    const __m128i tags = kShared ? _mm_set_epi64x(static_cast<long long>(read<true>(tag_words[1])),
                                                  static_cast<long long>(read<true>(tag_words[0])))
                                 : _mm_load_si128(reinterpret_cast<const __m128i*>(tag_words.data()));
    const auto equal = [&](std::uint32_t tag) {
      return _mm_movemask_epi8(_mm_cmpeq_epi8(tags, _mm_set1_epi32(static_cast<int>(tag))));
    };
#else
    const std::array<std::uint64_t, 2> tags{read<kShared>(tag_words[0]), read<kShared>(tag_words[1])};
    const auto equal = [&](std::uint32_t tag) {
      constexpr std::uint64_t kLow = 0x7f7f7f7f7f7f7f7f;
      const auto zero_bytes = [](std::uint64_t word) {
        return (~(((word & kLow) + kLow) | word | kLow) * 0x0002040810204081) >> 56;
      };
      const std::uint64_t word = tag * std::uint64_t{0x100000001};
      return zero_bytes(tags[0] ^ word) | zero_bytes(tags[1] ^ word) << 8;
    };
#endif
    return static_cast<unsigned>((equal(wanted) | ...));
  }

  /// The id in the first slot with this tag, or 0. It takes no branch.
  template <bool kShared>
  Id likely_id(std::uint32_t wanted) const {
    const unsigned matches = match<kShared>(wanted) & kAllSlots;
    return read<kShared>(ids[std::countr_zero(matches | 1U << (kSlots - 1))]) &
           -static_cast<Id>(matches != 0);
  }
};

}  // namespace hashlife
