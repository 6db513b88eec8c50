// One generation of `Columns`. A vector holds rows that follow each other, and the rows above and below them
// are loaded from one row earlier and later. No lane reads another, so the same code serves every vector
// width.

#if defined(HASHLIFE_KERNEL_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_ROWS_INL
#undef HASHLIFE_KERNEL_ROWS_INL
#else
#define HASHLIFE_KERNEL_ROWS_INL
#endif

#include <algorithm>

#include "kernel/bits-inl.hpp"
#include "kernel/interpreter.hpp"
#include "kernel/lookup-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

// A number from 0 to 3 at each bit position.
struct Sum {
  Vec ones;
  Vec twos;
};

#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3

// Any function of three bits in one instruction: bit 4a + 2b + c of `kTruth` is the result.
template <int kTruth>
HWY_INLINE Vec ternary(Vec a, Vec b, Vec c) {
  return Vec{_mm512_ternarylogic_epi64(a.raw, b.raw, c.raw, kTruth)};
}

HWY_INLINE Vec choose(Vec selector, Vec if_one, Vec if_zero) {
  return ternary<0xca>(selector, if_one, if_zero);
}
HWY_INLINE Sum add(Vec a, Vec b, Vec c) { return {ternary<0x96>(a, b, c), ternary<0xe8>(a, b, c)}; }
HWY_INLINE Sum sum_across(Vec row) { return add(west_of(row), east_of(row), row); }

// The last three gates came from an exhaustive search; the tests try them on all 512 blocks.
HWY_INLINE Vec life(Vec above, Vec level, Vec below) {
  const Sum column = add(above, level, below);
  const Sum low = sum_across(column.ones);
  const Sum high = sum_across(column.twos);
  const Vec just_one = ternary<0x16>(high.twos, low.twos, low.ones);
  const Vec not_three_or_four = ternary<0x9e>(just_one, high.twos, high.ones);
  return ternary<0x0e>(not_three_or_four, level, low.ones);
}
#else
HWY_INLINE Vec choose(Vec selector, Vec if_one, Vec if_zero) {
  return (selector & if_one) | hn::AndNot(selector, if_zero);
}
HWY_INLINE Sum add(Vec a, Vec b, Vec c) { return {a ^ b ^ c, (a & b) | ((a ^ b) & c)}; }
HWY_INLINE Sum sum_across(Vec row) { return add(west_of(row), east_of(row), row); }

// Counts the eight neighbours: the cell lives if exactly one two is present, and the one or the cell itself.
HWY_INLINE Vec life(Vec above, Vec level, Vec below) {
  const Sum column = add(above, below, level);
  const Sum low = add(west_of(column.ones), east_of(column.ones), above ^ below);
  const Vec west = west_of(column.twos);
  const Vec east = east_of(column.twos);
  const Vec both = above & below;
  return ((west ^ east) ^ (both ^ low.twos)) & ((west | east) ^ (both | low.twos)) & (low.ones | level);
}
#endif

HWY_INLINE void step_bits(const BitStep& step, const Columns columns) {
  const BitStep::Form& form = step.form_for(columns.count * (columns.length / kVectorBytes + 1));
  if (form.way == BitStep::Way::kLife) {
    return for_each_vector(columns, [pitch = columns.pitch](std::byte* at) HWY_ATTR {
      store(life(load(at), load(at + pitch), load(at + 2 * pitch)), at);
    });
  }
#if HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
  if (form.way == BitStep::Way::kLookup) return look_up_columns(step, columns);
#endif
  const Columns copy = columns;
  form.way == BitStep::Way::kCode ? form.code.step(&copy) : interpret(form.circuit, copy);
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
