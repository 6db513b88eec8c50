// One generation of a column of rows, a bit to a cell and an independent column in each vector lane.

#if defined(HASHLIFE_KERNEL_ROWS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_ROWS_INL
#undef HASHLIFE_KERNEL_ROWS_INL
#else
#define HASHLIFE_KERNEL_ROWS_INL
#endif

#include <algorithm>

#include "kernel/bits-inl.hpp"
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

// The last three gates came from an exhaustive search; the tests try them on all 512 blocks.
HWY_INLINE Vec life(Sum above, Sum level, Sum below, Vec centre) {
  const Sum low = add(above.ones, level.ones, below.ones);
  const Sum high = add(above.twos, level.twos, below.twos);
  const Vec just_one = ternary<0x16>(high.twos, low.twos, low.ones);
  const Vec not_three_or_four = ternary<0x9e>(just_one, high.twos, high.ones);
  return ternary<0x0e>(not_three_or_four, centre, low.ones);
}

#else

HWY_INLINE Vec choose(Vec selector, Vec if_one, Vec if_zero) {
  return (selector & if_one) | hn::AndNot(selector, if_zero);
}

HWY_INLINE Sum add(Vec a, Vec b, Vec c) { return {a ^ b ^ c, (a & b) | ((a ^ b) & c)}; }

// Counts the eight neighbours: the cell lives if exactly one two is present, and the one or the cell itself.
HWY_INLINE Vec life(Sum above, Sum level, Sum below, Vec centre) {
  const Sum beside{level.ones ^ centre, hn::AndNot(hn::AndNot(level.ones, centre), level.twos)};
  const Sum low = add(above.ones, below.ones, beside.ones);
  const Vec odd_twos = (above.twos ^ below.twos) ^ (beside.twos ^ low.twos);
  const Vec two_twos = (above.twos & below.twos) | (beside.twos & low.twos);
  return hn::AndNot(two_twos, odd_twos & (low.ones | centre));
}

#endif

HWY_INLINE Sum sum_across(Vec row) { return add(west_of(row), east_of(row), row); }

// Calls visit(r, above, level, below, centre) with the row sums around each of the rows 1 to `rows`. Rows are
// read before they are visited, so the visitor may overwrite row r.
template <class Visit>
HWY_INLINE void for_each_row(const Word* from, std::size_t rows, std::size_t stride, const Visit& visit) {
  Vec centre = load(from + stride);
  Sum above = sum_across(load(from));
  Sum level = sum_across(centre);
#pragma GCC unroll 4
  for (std::size_t r = 0; r < rows; ++r) {
    const Vec next = load(from + (r + 2) * stride);
    const Sum below = sum_across(next);
    visit(r, above, level, below, centre);
    above = level;
    level = below;
    centre = next;
  }
}

// Interprets a circuit over a band of rows at a time, so that decoding a gate costs little beside its work.
class Interpreter {
 public:
  static constexpr std::size_t kBand = 8;

  explicit Interpreter(const Circuit& circuit) : circuit_(circuit) {
    // Rows past the end of a short band are computed and ignored, but they must hold something.
    std::fill_n(wires_, Circuit::kOne * kWireWords, 0);
    std::fill_n(wire(Circuit::kOne), kWireWords, ~Word{0});
  }

  void step_band(const Word* from, Word* to, std::size_t rows, std::size_t stride) {
    if (circuit_.kind == Circuit::Kind::kCounts) {
      for_each_row(from, rows, stride, CountWriter{this});
    } else {
      write_cells(from, rows, stride);
    }
    for (const Circuit::Gate gate : circuit_.gates) {
      const Word* selector = wire(gate.selector);
      const Word* if_one = wire(gate.if_one);
      const Word* if_zero = wire(gate.if_zero);
      Word* output = wire(gate.output);
#pragma GCC unroll 8
      for (std::size_t at = 0; at < kWireWords; at += kLanes) {
        store(choose(load(selector + at), load(if_one + at), load(if_zero + at)), output + at);
      }
    }
    for (std::size_t r = 0; r < rows; ++r) store(load(wire(circuit_.output) + r * kLanes), to + r * stride);
  }

 private:
  static constexpr std::size_t kWireWords = kBand * kLanes;

  struct CountWriter {
    Interpreter* self;

    HWY_INLINE void operator()(std::size_t r, Sum above, Sum level, Sum below, Vec centre) const {
      const Sum low = add(above.ones, level.ones, below.ones);
      const Sum high = add(above.twos, level.twos, below.twos);
      const Vec carry = low.twos & high.ones;
      store(low.ones, self->wire(0) + r * kLanes);
      store(low.twos ^ high.ones, self->wire(1) + r * kLanes);
      store(high.twos ^ carry, self->wire(2) + r * kLanes);
      store(high.twos & carry, self->wire(3) + r * kLanes);
      store(centre, self->wire(4) + r * kLanes);
    }
  };

  void write_cells(const Word* from, std::size_t rows, std::size_t stride) {
    for (std::size_t r = 0; r < rows; ++r) {
      for (std::size_t dy = 0; dy < 3; ++dy) {
        const Vec row = load(from + (r + dy) * stride);
        store(west_of(row), wire(8 - 3 * dy) + r * kLanes);
        store(row, wire(7 - 3 * dy) + r * kLanes);
        store(east_of(row), wire(6 - 3 * dy) + r * kLanes);
      }
    }
  }

  Word* wire(std::size_t index) { return wires_ + index * kWireWords; }

  HWY_ALIGN Word wires_[Circuit::kMostWires * kWireWords];
  const Circuit& circuit_;
};

HWY_NOINLINE inline void interpret_rows(const Circuit& circuit, const Word* from, Word* to, std::size_t rows,
                                        std::size_t stride) {
  Interpreter interpreter(circuit);
  for (std::size_t r = 0; r < rows; r += Interpreter::kBand) {
    interpreter.step_band(from + r * stride, to + r * stride, std::min(Interpreter::kBand, rows - r), stride);
  }
}

struct LifeWriter {
  Word* to;
  std::size_t stride;

  HWY_INLINE void operator()(std::size_t r, Sum above, Sum level, Sum below, Vec centre) const {
    store(life(above, level, below, centre), to + r * stride);
  }
};

// Computes row r of `to` from rows r to r+2 of `from`. The two may be the same array. If only the first
// `lanes` lanes matter, there must be no more than 62 rows.
HWY_INLINE void step_rows(const Circuit& circuit, const Word* from, Word* to, std::size_t rows,
                          std::size_t stride, [[maybe_unused]] std::size_t lanes) {
  if (circuit.kind == Circuit::Kind::kLife) return for_each_row(from, rows, stride, LifeWriter{to, stride});
#if HWY_TARGET != HWY_SCALAR
  if (circuit.kind == Circuit::Kind::kCells) return look_up_rows(circuit, from, to, rows, stride, lanes);
#endif
  interpret_rows(circuit, from, to, rows, stride);
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
