#pragma once

// The many-state kernels see a square of 32 or 64 bits as a word to a row, `stride` words apart.

#include "base/cells.hpp"

namespace hashlife {

/// A square of side 32 is one `Quad` of leaves, and one of side 64 is four.
template <unsigned kSide>
void read_square(const Leaf* leaves, const Quad* quads, std::uint64_t* rows, std::size_t stride) {
  for (std::size_t band = 0; band < kSide / kLeafSide; ++band) {
    std::array<const Leaf*, kSide / kLeafSide> across{};
    for (std::size_t i = 0; i < across.size(); ++i)
      across[i] = leaves + quads[band / 2 * 2 + i / 2][band % 2 * 2 + i % 2];
    for (std::size_t y = 0; y < kLeafSide; ++y) {
      std::uint64_t row = 0;
      for (std::size_t i = 0; i < across.size(); ++i)
        row |= std::uint64_t{across[i]->rows[y]} << (i * kLeafSide);
      rows[(band * kLeafSide + y) * stride] = row;
    }
  }
}

/// Writes the middle half of the square as one leaf, or as four.
template <unsigned kSide>
void write_centre(const std::uint64_t* rows, std::size_t stride, Leaf* centre) {
  for (std::size_t part = 0; part < (kSide == 32 ? 1 : 4); ++part) {
    for (std::size_t y = 0; y < kLeafSide; ++y) {
      const std::uint64_t row = rows[(kSide / 4 + part / 2 * kLeafSide + y) * stride];
      centre[part].rows[y] = static_cast<std::uint16_t>(row >> (kSide / 4 + part % 2 * kLeafSide));
    }
  }
}

}  // namespace hashlife
