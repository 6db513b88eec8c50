// Vectors of 64-bit words, each word a row of cells with west in the low bit.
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
using Tag = hn::CappedTag<Word, Kernel::kWidestVector>;
using Vec = hn::Vec<Tag>;
constexpr std::size_t kLanes = hn::MaxLanes(Tag());

HWY_INLINE Vec load(const Word* from) { return hn::LoadU(Tag(), from); }
HWY_INLINE void store(Vec value, Word* to) { hn::StoreU(value, Tag(), to); }
HWY_INLINE Vec west_of(Vec row) { return row + row; }
HWY_INLINE Vec east_of(Vec row) { return hn::ShiftRight<1>(row); }

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
