// Life on AVX2, with a square to each 32-bit lane. That steps eight at once, and only the rows that can still
// reach the centre, so it needs two thirds of the operations of the general kernel.

#include "kernel/soup_kernel.hpp"

#ifdef __x86_64__
#include <immintrin.h>

#include <algorithm>

#define HASHLIFE_AVX2 [[gnu::target("avx2"), gnu::always_inline]] inline

namespace hashlife {
namespace {

constexpr std::size_t kSquaresAtOnce = 8;
using EightRows = std::uint32_t __attribute__((vector_size(32)));

// Transposes a 4x4 matrix of 32-bit words within each half of the vectors.
HASHLIFE_AVX2 void transpose_words(__m256i* words) {
  const __m256i ab_low = _mm256_unpacklo_epi32(words[0], words[1]);
  const __m256i ab_high = _mm256_unpackhi_epi32(words[0], words[1]);
  const __m256i cd_low = _mm256_unpacklo_epi32(words[2], words[3]);
  const __m256i cd_high = _mm256_unpackhi_epi32(words[2], words[3]);
  words[0] = _mm256_unpacklo_epi64(ab_low, cd_low);
  words[1] = _mm256_unpackhi_epi64(ab_low, cd_low);
  words[2] = _mm256_unpacklo_epi64(ab_high, cd_high);
  words[3] = _mm256_unpackhi_epi64(ab_high, cd_high);
}

// Eight rows of one quadrant of each square, two to a word.
HASHLIFE_AVX2 void load_row_pairs(const Leaf* leaves, const Quad* squares, std::size_t quadrant,
                                  std::size_t row, __m256i* pairs) {
  const auto rows_of = [&](std::size_t lane) {
    return reinterpret_cast<const __m128i*>(&leaves[squares[lane][quadrant]].rows[row]);
  };
  for (std::size_t lane = 0; lane < 4; ++lane)
    pairs[lane] = _mm256_loadu2_m128i(rows_of(lane + 4), rows_of(lane));
  transpose_words(pairs);
}

HASHLIFE_AVX2 void load_squares(const Leaf* leaves, const Quad* squares, EightRows* rows) {
  for (std::size_t row = 0; row < 32; row += 8) {
    __m256i west[4];
    __m256i east[4];
    load_row_pairs(leaves, squares, row / 16 * 2, row % 16, west);
    load_row_pairs(leaves, squares, row / 16 * 2 + 1, row % 16, east);
    for (std::size_t k = 0; k < 4; ++k) {
      rows[row + 2 * k] = EightRows(_mm256_blend_epi16(west[k], _mm256_slli_epi32(east[k], 16), 0xaa));
      rows[row + 2 * k + 1] = EightRows(_mm256_blend_epi16(_mm256_srli_epi32(west[k], 16), east[k], 0xaa));
    }
  }
}

HASHLIFE_AVX2 void store_centres(const EightRows* rows, Leaf* centres) {
  for (std::size_t row = 0; row < 16; row += 8) {
    __m256i pairs[4];
    for (std::size_t k = 0; k < 4; ++k)
      pairs[k] =
          _mm256_blend_epi16(__m256i(rows[row + 2 * k] >> 8), __m256i(rows[row + 2 * k + 1] << 8), 0xaa);
    transpose_words(pairs);
    const auto rows_of = [&](std::size_t lane) {
      return reinterpret_cast<__m128i*>(&centres[lane].rows[row]);
    };
    for (std::size_t lane = 0; lane < 4; ++lane)
      _mm256_storeu2_m128i(rows_of(lane + 4), rows_of(lane), pairs[lane]);
  }
}

// A row, and the two bits of the count of each cell's neighbours in it, without the cell and with it.
struct CountedRow {
  EightRows cells;
  EightRows beside_ones;
  EightRows beside_twos;
  EightRows ones;
  EightRows twos;
};

HASHLIFE_AVX2 CountedRow counted(EightRows cells) {
  const EightRows one = (cells + cells) ^ (cells >> 1);
  const EightRows both = (cells + cells) & (cells >> 1);
  return {cells, one, both, one ^ cells, both | (one & cells)};
}

// A cell lives if there is exactly one two among its neighbours, and a one or the cell itself.
HASHLIFE_AVX2 EightRows next_row(const CountedRow& above, const CountedRow& level, const CountedRow& below) {
  const EightRows ones = above.ones ^ below.ones;
  const EightRows carry = (above.ones & below.ones) | (ones & level.beside_ones);
  const EightRows odd_twos = (above.twos ^ below.twos) ^ (carry ^ level.beside_twos);
  const EightRows one_side = (above.twos | below.twos) ^ (carry | level.beside_twos);
  return odd_twos & one_side & ((ones ^ level.beside_ones) | level.cells);
}

// Row r is replaced by the next state of row r + 1. `count` is even.
HASHLIFE_AVX2 void step_eight(EightRows* rows, std::size_t count) {
  CountedRow first = counted(rows[0]);
  CountedRow second = counted(rows[1]);
  for (std::size_t r = 0; r < count; r += 2) {
    const CountedRow third = counted(rows[r + 2]);
    rows[r] = next_row(first, second, third);
    first = third;
    const CountedRow fourth = counted(rows[r + 3]);
    rows[r + 1] = next_row(second, third, fourth);
    second = fourth;
  }
}

[[gnu::target("avx2")]] void advance_eight(unsigned generations, const Leaf* leaves, const Quad* squares,
                                           Leaf* centres) {
  EightRows buffer[32];
  load_squares(leaves, squares, buffer);
  EightRows* rows = buffer + 8 - generations;
  for (unsigned left = generations; left > 0; --left) step_eight(rows, 14 + 2 * left);
  store_centres(rows, centres);
}

void advance_life_by_eights(Steps steps, const Leaf* leaves, const Quad* squares, std::size_t count,
                            Leaf* centres) {
  const std::size_t whole = count / kSquaresAtOnce * kSquaresAtOnce;
  for (std::size_t first = 0; first < whole; first += kSquaresAtOnce)
    advance_eight(steps.generations, leaves, squares + first, centres + first);
  if (whole == count) return;
  std::array<Quad, kSquaresAtOnce> last;
  std::array<Leaf, kSquaresAtOnce> results;
  for (std::size_t i = 0; i < kSquaresAtOnce; ++i) last[i] = squares[std::min(whole + i, count - 1)];
  advance_eight(steps.generations, leaves, last.data(), results.data());
  std::copy_n(results.begin(), count - whole, centres + whole);
}

}  // namespace
}  // namespace hashlife
#endif

namespace hashlife {

Kernel tuned_for_soups(Kernel kernel, [[maybe_unused]] const Circuits& circuits) {
#ifdef __x86_64__
  const auto is_life = [](const Circuit& circuit) { return circuit.kind == Circuit::Kind::kLife; };
  if (kernel.name == "avx2" && std::ranges::all_of(circuits, is_life))
    kernel.advance_32 = advance_life_by_eights;
#endif
  return kernel;
}

}  // namespace hashlife
