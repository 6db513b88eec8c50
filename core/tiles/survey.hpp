#pragma once

#include "hashlife/geometry.hpp"
#include "tiles/tiles.hpp"

namespace hashlife {

struct Extent {
  std::uint64_t population = 0;
  Box box;
};

/// The cells after each generation of the last step of tiles that record tallies.
std::array<Extent, Tiles::kStride> survey(const Tiles& tiles);

}  // namespace hashlife
