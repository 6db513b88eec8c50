// The base case of Hashlife: squares of leaves are laid out as columns of rows, stepped, and their centres
// taken.

#if defined(HASHLIFE_KERNEL_SQUARES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef HASHLIFE_KERNEL_SQUARES_INL
#undef HASHLIFE_KERNEL_SQUARES_INL
#else
#define HASHLIFE_KERNEL_SQUARES_INL
#endif

#include "kernel/bit_square.hpp"
#include "kernel/planes-inl.hpp"
#include "kernel/tree_walk.hpp"

HWY_BEFORE_NAMESPACE();
namespace hashlife::HWY_NAMESPACE {

// Enough that a square's rows have left the store buffer before they are read again, a row further on.
constexpr std::size_t kSquaresAtOnce = 8;

// `read_square` and `write_centre` for a side of 64, which compilers do not find the shuffles for.
using LeafTag = hn::CappedTag<std::uint16_t, kLeafSide>;

HWY_INLINE void read_rows(const Leaf* leaves, const Quad* quads, std::uint64_t* rows) {
  for (std::size_t band = 0; band < 4; ++band) {
    for (std::size_t y = 0; y < kLeafSide; y += hn::MaxLanes(LeafTag())) {
      const auto part = [&](std::size_t i) HWY_ATTR {
        return hn::LoadU(LeafTag(), &leaves[quads[band / 2 * 2 + i / 2][band % 2 * 2 + i % 2]].rows[y]);
      };
      hn::StoreInterleaved4(part(0), part(1), part(2), part(3), LeafTag(),
                            reinterpret_cast<std::uint16_t*>(rows + band * kLeafSide + y));
    }
  }
}

HWY_INLINE void write_rows(const std::uint64_t* rows, Leaf* centre) {
  for (std::size_t y = 0; y < 2 * kLeafSide; y += hn::MaxLanes(LeafTag())) {
    hn::Vec<LeafTag> parts[4];
    hn::LoadInterleaved4(LeafTag(), reinterpret_cast<const std::uint16_t*>(rows + y), parts[0], parts[1],
                         parts[2], parts[3]);
    for (std::size_t i = 0; i < 2; ++i)
      hn::StoreU(parts[i + 1], LeafTag(), &centre[y / kLeafSide * 2 + i].rows[y % kLeafSide]);
  }
}

HWY_INLINE void read_rows(const Leaf* leaves, const Quad* quads, std::uint32_t* rows) {
  read_square<32>(leaves, quads, rows);
}
HWY_INLINE void write_rows(const std::uint32_t* rows, Leaf* centre) { write_centre<32>(rows, centre); }

template <unsigned kSide>
void advance_bits(Steps steps, const Leaf* leaves, const Quad* quads, std::size_t count, Leaf* centres) {
  using Row = std::conditional_t<kSide == 32, std::uint32_t, std::uint64_t>;
  constexpr std::size_t kParts = kSide == 32 ? 1 : 4;
  HWY_ALIGN Row rows[(kSquaresAtOnce + 1) * kSide];
  for (std::size_t i = 0; i < count; ++i) read_rows(leaves, quads + kParts * i, rows + kSide * i);
  Row* const first = rows + kSide / 4 - steps.generations;
  Columns columns{reinterpret_cast<std::byte*>(first), count, kSide * sizeof(Row),
                  (kSide / 2 + 2 * steps.generations) * sizeof(Row), sizeof(Row)};
  for (unsigned generation = 0; generation < steps.generations; ++generation) {
    columns.length -= 2 * sizeof(Row);
    step_bits(steps.at(generation), columns);
  }
  for (std::size_t i = 0; i < count; ++i) write_rows(first + kSide * i, centres + kParts * i);
}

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

// A cell's bits are in the first two rows of its square (see tree/coding.hpp), and each goes to its plane.
template <unsigned kSide>
HWY_NOINLINE void advance_states(Steps steps, const Leaf* leaves, const Quad* quads, std::size_t count,
                                 Leaf* centres) {
  constexpr std::size_t kParts = kSide == 32 ? 1 : 4;
  constexpr std::size_t kPlaneRows = kSquaresAtOnce * kSide / 2 + Columns::kWidestVector / sizeof(Word);
  const Program& program = *steps.program;
  const std::size_t cell_bits = std::size_t{1} << program.shift;
  const std::size_t cells = kSide >> program.shift;
  HWY_ALIGN Word halves[2][kPlaneRows];
  HWY_ALIGN Word planes[kMostPlanes][kPlaneRows];
  std::array<Word, kSide> bits;
  for (std::size_t i = 0; i < count; ++i) {
    read_square<kSide>(leaves, quads + kParts * i, bits.data());
    for (std::size_t y = 0; y < 2 * cells; ++y)
      halves[y % 2][i * cells + y / 2] = bits[y / 2 * cell_bits + y % 2];
  }
  const auto for_each_bit = [&](const auto& visit) HWY_ATTR {
    for (std::size_t bit = 0; bit < program.planes; ++bit) {
      for (std::size_t y = 0; y < count * cells; y += hn::MaxLanes(Tag()))
        visit(&halves[bit >> program.shift][y], static_cast<int>(bit % cell_bits), &planes[bit][y]);
    }
  };
  for_each_bit([&](const Word* half, int place, Word* plane) HWY_ATTR {
    const Vec own = even_bits(hn::ShiftRightSame(load(half), place));
    store(cell_bits == 4 ? even_bits(own) : own, plane);
  });

  const std::size_t length = cells * sizeof(Word);
  Planes<sizeof planes[0]> stepped(
      steps, {reinterpret_cast<std::byte*>(planes), count, length, length, sizeof(Word)});
  for (unsigned generation = 0; generation < steps.generations; ++generation) stepped.step(generation);

  for (auto& half : halves) std::fill_n(half, count * cells, 0);
  for_each_bit([&](Word* half, int place, const Word* plane) HWY_ATTR {
    const Vec own = to_even_bits(load(plane));
    store(load(half) | hn::ShiftLeftSame(cell_bits == 4 ? to_even_bits(own) : own, place), half);
  });
  bits.fill(0);
  for (std::size_t i = 0; i < count; ++i) {
    const std::size_t first = i * cells + cells / 4 - steps.generations;
    for (std::size_t y = 0; y < cells; ++y) bits[y / 2 * cell_bits + y % 2] = halves[y % 2][first + y / 2];
    write_centre<kSide>(bits.data(), centres + kParts * i);
  }
}

template <unsigned kSide>
void advance_squares(Steps steps, const Leaf* leaves, const Quad* quads, std::size_t count, Leaf* centres) {
  constexpr std::size_t kParts = kSide == 32 ? 1 : 4;
  const Program::Stepping stepping = steps.program->stepping;
  if (stepping == Program::Stepping::kCellByCell)
    return walk_tree(kSide, steps, leaves, quads, count, centres);
  for (std::size_t first = 0; first < count; first += kSquaresAtOnce) {
    (stepping == Program::Stepping::kBits ? advance_bits<kSide>
                                          : advance_states<kSide>)(steps, leaves, quads + kParts * first,
                                                                   std::min(kSquaresAtOnce, count - first),
                                                                   centres + kParts * first);
  }
}

}  // namespace hashlife::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
