#pragma once

// Squares of leaves as a word to a row. These are inlined, so that each kernel has them in its own
// instructions.

#include "base/cells.hpp"

namespace hashlife {

/// A square of side 32 is one `Quad` of leaves, and one of side 64 is four.
template <unsigned kSide, class Row>
[[gnu::always_inline]] inline void read_square(const Leaf* leaves, const Quad* quads, Row* __restrict rows) {
  for (std::size_t band = 0; band < kSide / kLeafSide; ++band) {
    std::array<const Leaf*, kSide / kLeafSide> across{};
    for (std::size_t i = 0; i < across.size(); ++i)
      across[i] = leaves + quads[band / 2 * 2 + i / 2][band % 2 * 2 + i % 2];
    for (std::size_t y = 0; y < kLeafSide; ++y) {
      Row row = 0;
      for (std::size_t i = 0; i < across.size(); ++i) row |= Row{across[i]->rows[y]} << (i * kLeafSide);
      rows[band * kLeafSide + y] = row;
    }
  }
}

/// Writes the middle half of a square as one leaf, or as four, given the first of its rows.
template <unsigned kSide, class Row>
[[gnu::always_inline]] inline void write_centre(const Row* __restrict rows, Leaf* __restrict centre) {
  for (std::size_t part = 0; part < (kSide == 32 ? 1 : 4); ++part) {
    for (std::size_t y = 0; y < kLeafSide; ++y) {
      const Row row = rows[part / 2 * kLeafSide + y];
      centre[part].rows[y] = static_cast<std::uint16_t>(row >> (kSide / 4 + part % 2 * kLeafSide));
    }
  }
}

}  // namespace hashlife
