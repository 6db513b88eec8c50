// Super and Investigator, bit-sliced as in planes-inl.hpp: five planes of state, and after them the copies
// that the two-state rule steps. What the gates compute is spelled out in rule/families/.

#if defined(HASHLIFE_KERNEL_MARKS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_MARKS_INL
#undef HASHLIFE_KERNEL_MARKS_INL
#else
#define HASHLIFE_KERNEL_MARKS_INL
#endif

#include "kernel/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

// One vector of cells.
struct FivePlanes {
  static constexpr std::size_t kCount = 5;

  static HWY_INLINE FivePlanes at(const std::byte* row, std::size_t plane_bytes) {
    return {{load(row), load(row + plane_bytes), load(row + 2 * plane_bytes), load(row + 3 * plane_bytes),
             load(row + 4 * plane_bytes)}};
  }

  template <unsigned... kStates>
  HWY_INLINE Vec in() const {
    return (matching<kStates>(std::make_index_sequence<kCount>()) | ...);
  }
  template <unsigned kState, std::size_t... kBits>
  HWY_INLINE Vec matching(std::index_sequence<kBits...> /*bits*/) const {
    return (((kState >> kBits) % 2 == 1 ? bits[kBits] : hn::Not(bits[kBits])) & ...);
  }

  HWY_INLINE void set(Vec cells, unsigned state) {
#pragma GCC unroll 5
    for (std::size_t bit = 0; bit < kCount; ++bit)
      bits[bit] = (state >> bit) % 2 == 1 ? bits[bit] | cells : hn::AndNot(cells, bits[bit]);
  }
  HWY_INLINE void write(std::byte* row, std::size_t plane_bytes) const {
    for (std::size_t bit = 0; bit < kCount; ++bit) store(bits[bit], row + bit * plane_bytes);
  }

  Vec bits[kCount];
};

// A vector of cells, with those above and below it.
struct ThreeRows {
  HWY_INLINE ThreeRows(const std::byte* first, std::size_t pitch, std::size_t plane_bytes, unsigned seen)
      : rows{FivePlanes::at(first, plane_bytes), FivePlanes::at(first + pitch, plane_bytes),
             FivePlanes::at(first + 2 * pitch, plane_bytes)},
        neighbours(seen) {}

  // The cells that have a neighbour among those that pick(row) gives.
  template <class Pick>
  HWY_INLINE Vec beside(const Pick& pick) const {
    Vec cells = every(0);
    for (unsigned y = 0; y < 3; ++y) cells = cells | seeing(pick(rows[y]), neighbours >> (6 - 3 * y));
    return cells;
  }
  template <unsigned... kStates>
  HWY_INLINE Vec beside() const {
    return beside([](const FivePlanes& row) HWY_ATTR { return row.in<kStates...>(); });
  }

  FivePlanes rows[3];  // NOLINT(modernize-use-default-member-init): they come from the arguments
  unsigned neighbours;
};

HWY_INLINE bool is_any(Vec cells) { return !hn::AllTrue(Tag(), cells == every(0)); }

// The odd states from 9 up.
HWY_INLINE Vec coloured(const FivePlanes& row) { return row.bits[0] & (row.bits[3] | row.bits[4]); }

// Changes the cells that are `born` as state 1 to what their parents make them.
HWY_INLINE void inherit(const ThreeRows& old, Vec born, FivePlanes& next) {
  const Vec has_7 = old.beside<7>();
  const Vec has_colour = old.beside([](const FivePlanes& row) HWY_ATTR { return coloured(row); });
  if (!is_any(born & (has_7 | has_colour))) return;
  const Vec has_3 = old.beside<3>();
  const Vec has_9_or_11 = old.beside<9, 11>();
  born = hn::AndNot(old.beside<1, 5>(), born);
  next.set(hn::AndNot(has_3 | has_9_or_11, born & (has_7 | has_colour)), 13);
  // There is one colour if no bit of it is seen both set and clear.
  Vec is_mixed = choose(has_9_or_11, has_3, has_7);
  FivePlanes colour = next;
  for (std::size_t bit = 1; bit < FivePlanes::kCount; ++bit) {
    colour.bits[bit] =
        old.beside([bit](const FivePlanes& row) HWY_ATTR { return coloured(row) & row.bits[bit]; });
    is_mixed = is_mixed | (colour.bits[bit] & old.beside([bit](const FivePlanes& row) HWY_ATTR {
                 return hn::AndNot(row.bits[bit], coloured(row));
               }));
  }
  const Vec inherits = hn::AndNot(is_mixed, born & has_colour);
  for (std::size_t bit = 1; bit < FivePlanes::kCount; ++bit)
    next.bits[bit] = choose(inherits, colour.bits[bit], next.bits[bit]);
}

HWY_INLINE void change_labels(const ThreeRows& old, Vec dead, FivePlanes& next) {
  const FivePlanes& own = old.rows[1];
  if (!is_any(dead & own.bits[4])) return;
  const Vec stirred = old.beside([](const FivePlanes& row) HWY_ATTR { return row.bits[0] | row.in<14>(); });
  const Vec has_18 = old.beside<18>();
  next.set(dead & own.in<16>() & stirred, 14);
  next.set(dead & own.in<18>() & old.beside<22>(), 22);
  next.set(dead & own.in<22>() & old.beside<20>(), 20);
  next.set(dead & ((own.in<20, 24>() & has_18) | (own.in<24>() & stirred)), 18);
}

// The live cells have been stepped.
HWY_NOINLINE inline void mark_super(const Columns& columns, std::size_t plane_bytes, unsigned neighbours) {
  for_each_vector(columns, [&](std::byte* at) HWY_ATTR {
    const ThreeRows old(at, columns.pitch, plane_bytes, neighbours);
    const FivePlanes& own = old.rows[1];
    std::byte* const copy = at + FivePlanes::kCount * plane_bytes;
    const Vec odd = own.bits[0];
    const Vec high = own.bits[4] | own.in<13, 14, 15>();
    const Vec walled = old.beside<Rule::kBoundary>();
    const Vec wiped = walled & (high | own.in<7, 8>());
    const Vec live = hn::AndNot(own.in<Rule::kBoundary>() | wiped | (odd & walled), load(copy));
    const Vec born = hn::AndNot(odd, live);
    const Vec dies = hn::AndNot(live, odd);
    FivePlanes next = own;
    next.set(dies & own.in<1>(), 2);
    next.set(dies & own.in<3, 5>(), 4);
    next.set(dies & own.in<7>(), 8);
    next.set(dies & own.in<9>(), 10);
    next.set(dies & own.in<11>(), 12);
    next.set(born, 1);
    next.set(born & own.in<4>(), 3);
    next.set(born & own.in<8>(), 7);
    inherit(old, hn::AndNot(own.in<4, 8>(), born), next);
    change_labels(old, hn::Not(live | odd), next);
    next.set(wiped | (dies & high) | hn::AndNot(live, own.in<14>()), 0);
    next.write(at, plane_bytes);
    store(live, copy);
  });
}

// A whole generation. `columns.length` is that of the rows that are wanted.
HWY_NOINLINE inline void step_investigator(const BitStep& step, const Columns& columns,
                                           std::size_t plane_bytes, unsigned neighbours) {
  const std::size_t for_birth = FivePlanes::kCount * plane_bytes;
  const std::size_t for_survival = for_birth + plane_bytes;
  Columns copy = columns;
  copy.length += 2 * columns.pitch;
  for_each_vector(copy, [&](std::byte* at) HWY_ATTR {
    const FivePlanes own = FivePlanes::at(at, plane_bytes);
    const Vec counted = own.in<1, 2, 4, 6, 8, 10, 12, 15, 16>();
    store(counted | own.in<17, 19>(), at + for_birth);
    store(counted | own.in<18, 20>(), at + for_survival);
  });
  copy.length = columns.length;
  for (const std::size_t offset : {for_birth, for_survival}) {
    copy.first = columns.first + offset;
    step_bits(step, copy);
  }
  for_each_vector(columns, [&](std::byte* at) HWY_ATTR {
    const ThreeRows old(at, columns.pitch, plane_bytes, neighbours);
    const FivePlanes& own = old.rows[1];
    const Vec held = hn::AndNot(old.beside<1>(), old.beside<15, 16>());
    const Vec born = old.beside<8, 9, 12, 13, 14>() | hn::AndNot(held, load(at + for_birth));
    const Vec dies = old.beside<2, 3, 6, 7, 14, 16>() | hn::Not(load(at + for_survival));
    FivePlanes next = own;
    next.bits[0] =
        own.bits[0] ^ (own.in<6, 7, 10, 11, 12, 13>() | (own.in<0>() & born) | (own.in<1>() & dies));
    next.set(own.in<19>(), 20);
    next.set(own.in<20>(), 19);
    next.write(at, plane_bytes);
  });
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
