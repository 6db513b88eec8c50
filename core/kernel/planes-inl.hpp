// Generations and History rules, bit-sliced. Each bit of the state is gathered into a plane of its own, a
// square to a lane. The two-state rule steps the live cells, and a few gates on the planes do the rest.

#if defined(HASHLIFE_KERNEL_PLANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_PLANES_INL
#undef HASHLIFE_KERNEL_PLANES_INL
#else
#define HASHLIFE_KERNEL_PLANES_INL
#endif

#include <bit>

#include "kernel/bit_square.hpp"
#include "kernel/rows-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

HWY_INLINE Vec every(Word bits) { return hn::Set(Tag(), bits); }

// Packs the even bits of each word into its low half.
HWY_INLINE Vec even_bits(Vec v) {
  v = v & every(0x5555555555555555);
  v = (v | hn::ShiftRight<1>(v)) & every(0x3333333333333333);
  v = (v | hn::ShiftRight<2>(v)) & every(0x0f0f0f0f0f0f0f0f);
  v = (v | hn::ShiftRight<4>(v)) & every(0x00ff00ff00ff00ff);
  v = (v | hn::ShiftRight<8>(v)) & every(0x0000ffff0000ffff);
  return (v | hn::ShiftRight<16>(v)) & every(0x00000000ffffffff);
}

HWY_INLINE Vec to_even_bits(Vec v) {
  v = v & every(0x00000000ffffffff);
  v = (v | hn::ShiftLeft<16>(v)) & every(0x0000ffff0000ffff);
  v = (v | hn::ShiftLeft<8>(v)) & every(0x00ff00ff00ff00ff);
  v = (v | hn::ShiftLeft<4>(v)) & every(0x0f0f0f0f0f0f0f0f);
  v = (v | hn::ShiftLeft<2>(v)) & every(0x3333333333333333);
  return (v | hn::ShiftLeft<1>(v)) & every(0x5555555555555555);
}

class Planes {
 public:
  explicit Planes(Steps steps)
      : circuit_((*steps.circuits)[0]),
        program_(*steps.states),
        count_(std::bit_width(program_.states - 1)),
        generations_(steps.generations >> program_.shift) {}

  // Advances squares of `side` bits, given as a vector to a row. Only their centres come out right.
  HWY_NOINLINE void advance(Word* rows, std::size_t side, std::size_t lanes) {
    const std::size_t cells = side >> program_.shift;
    std::size_t margin = cells / 4 - generations_;
    for (std::size_t y = margin; y < cells - margin; ++y) split(rows, y);
    for (; margin < cells / 4; ++margin) {
      const bool is_history = program_.family == Rule::Family::kHistory;
      const Word* const live = row(is_history ? 0 : kLive, margin);
      step_rows(circuit_, live, row(kLives, margin + 1), cells - 2 * margin - 2, kLanes, lanes);
      if (is_history) {
        finish_history(margin + 1, cells - margin - 1);
      } else {
        finish_generations(margin + 1, cells - margin - 1);
      }
    }
    for (std::size_t y = margin; y < cells - margin; ++y) join(rows, y);
  }

 private:
  static constexpr std::size_t kMostRows = 32;
  static constexpr std::size_t kLive = 8;   // the plane of cells in state 1
  static constexpr std::size_t kLives = 9;  // and of those that the two-state rule would have alive next

  Word* row(std::size_t plane, std::size_t y) { return words_ + (plane * kMostRows + y) * kLanes; }

  void split(const Word* rows, std::size_t y) {
    const std::size_t side = std::size_t{1} << program_.shift;
    Vec higher = every(0);
    for (std::size_t plane = 0; plane < count_; ++plane) {
      Vec bits = even_bits(hn::ShiftRightSame(load(rows + (y * side + plane / side) * kLanes), plane % side));
      if (side == 4) bits = even_bits(bits);
      store(bits, row(plane, y));
      if (plane > 0) higher = higher | bits;
    }
    store(hn::AndNot(higher, load(row(0, y))), row(kLive, y));
  }

  void join(Word* rows, std::size_t y) {
    const std::size_t side = std::size_t{1} << program_.shift;
    std::fill_n(rows + y * side * kLanes, 2 * kLanes, 0);
    for (std::size_t plane = 0; plane < count_; ++plane) {
      Vec bits = to_even_bits(load(row(plane, y)));
      if (side == 4) bits = to_even_bits(bits);
      Word* const to = rows + (y * side + plane / side) * kLanes;
      store(load(to) | hn::ShiftLeftSame(bits, plane % side), to);
    }
  }

  // A cell that is not born and does not survive counts up, and the last state wraps to 0.
  void finish_generations(std::size_t first, std::size_t end) {
    for (std::size_t y = first; y < end; ++y) {
      Vec occupied = every(0);
      Vec is_last = every(~Word{0});
      for (std::size_t plane = 0; plane < count_; ++plane) {
        occupied = occupied | load(row(plane, y));
        if (((program_.states - 1) >> plane) % 2 == 1) is_last = is_last & load(row(plane, y));
      }
      const Vec live = hn::AndNot(hn::AndNot(load(row(kLive, y)), occupied), load(row(kLives, y)));
      Vec carry = hn::AndNot(live, occupied);
      for (std::size_t plane = 0; plane < count_; ++plane) {
        const Vec bits = load(row(plane, y));
        store(hn::AndNot(is_last, bits ^ carry), row(plane, y));
        carry = carry & bits;
      }
      store(load(row(0, y)) | live, row(0, y));
      store(live, row(kLive, y));
    }
  }

  HWY_INLINE Vec boundaries(std::size_t y) { return load(row(1, y)) & load(row(2, y)); }

  // The cells that see one of `cells`, which lie in the row that `neighbours` describes: from bit 2, west to
  // east.
  static HWY_INLINE Vec seeing(Vec cells, unsigned neighbours) {
    const auto if_seen = [&](unsigned bit) { return Word{0} - ((neighbours >> bit) & 1U); };
    return (west_of(cells) & every(if_seen(2))) | (cells & every(if_seen(1))) |
           (east_of(cells) & every(if_seen(0)));
  }

  // Living, the states 0 to 5 become 1 1 1 3 3 5, and dead 0 2 2 4 4 4.
  void finish_history(std::size_t first, std::size_t end) {
    const unsigned neighbours = program_.neighbours;
    for (std::size_t y = first; y < end; ++y) {
      const Vec ones = load(row(0, y));
      const Vec twos = load(row(1, y));
      const Vec fours = load(row(2, y));
      const Vec boundary = twos & fours;
      const Vec near = seeing(boundaries(y - 1), neighbours >> 6) | seeing(boundary, neighbours >> 3) |
                       seeing(boundaries(y + 1), neighbours);
      const Vec live = hn::AndNot(boundary | (ones & near), load(row(kLives, y)));
      const Vec marked = fours | (ones & twos);
      const Vec original = ones & fours;
      store(live, row(0, y));
      store(boundary | choose(live, hn::AndNot(original, marked), hn::AndNot(marked, ones | twos)),
            row(1, y));
      store(choose(live, original, marked), row(2, y));
    }
  }

  HWY_ALIGN Word words_[(kLives + 1) * kMostRows * kLanes];
  const Circuit& circuit_;
  const StateProgram& program_;
  std::size_t count_;
  std::size_t generations_;
};

template <unsigned kSide>
void advance_planes(Steps steps, const Leaf* leaves, const Quad* quads, std::size_t count, Leaf* centres) {
  constexpr std::size_t kParts = kSide == 32 ? 1 : 4;
  HWY_ALIGN Word rows[kSide * kLanes];
  Planes planes(steps);
  for (std::size_t first = 0; first < count; first += kLanes) {
    const std::size_t lanes = std::min(kLanes, count - first);
    if (lanes < kLanes) std::fill_n(rows, kSide * kLanes, 0);
    for (std::size_t lane = 0; lane < lanes; ++lane)
      read_square<kSide>(leaves, quads + kParts * (first + lane), rows + lane, kLanes);
    planes.advance(rows, kSide, lanes);
    for (std::size_t lane = 0; lane < lanes; ++lane)
      write_centre<kSide>(rows + lane, kLanes, centres + kParts * (first + lane));
  }
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
