// Vectors of 64-bit words, each word one row of cells or two, with west in the low bit.
// Compiled once for each instruction set, through kernel.cpp.

#if defined(HASHLIFE_KERNEL_BITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_BITS_INL
#undef HASHLIFE_KERNEL_BITS_INL
#else
#define HASHLIFE_KERNEL_BITS_INL
#endif

#include <hwy/highway.h>

#include "kernel/kernel.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Word = std::uint64_t;
using Tag = hn::CappedTag<Word, Columns::kWidestVector / sizeof(Word)>;
using Vec = hn::Vec<Tag>;
constexpr std::size_t kVectorBytes = sizeof(Vec);

// Rows of 32 bits need not start on a word.
HWY_INLINE Vec load(const void* from) {
  Vec value;
  std::memcpy(&value.raw, from, sizeof value);
  return value;
}
HWY_INLINE void store(Vec value, void* to) { std::memcpy(to, &value.raw, sizeof value); }
HWY_INLINE Vec every(Word bits) { return hn::Set(Tag(), bits); }

// Calls visit(at) with the address of each vector that a step of the columns writes.
template <class Visit>
HWY_INLINE void for_each_vector(const Columns columns, const Visit& visit) {
  for (std::size_t column = 0; column < columns.count; ++column) {
    std::byte* const first = columns.first + column * columns.stride;
    for (std::size_t at = 0; at < columns.length; at += kVectorBytes) visit(first + at);
  }
}

HWY_INLINE Vec west_of(Vec row) { return row + row; }
HWY_INLINE Vec east_of(Vec row) { return hn::ShiftRight<1>(row); }

// The cells that see one of `cells`, which are in one row. `neighbours` describes the row: from bit 2, west
// to east.
HWY_INLINE Vec seeing(Vec cells, unsigned neighbours) {
  const auto if_seen = [&](unsigned bit) { return Word{0} - ((neighbours >> bit) & 1U); };
  return (west_of(cells) & every(if_seen(2))) | (cells & every(if_seen(1))) |
         (east_of(cells) & every(if_seen(0)));
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
