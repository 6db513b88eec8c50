#pragma once

// The edges of a bounded grid, for tiles on a device. Places are in bits, from the middle of the tree.

#include "base/budget.hpp"
#include "base/spot.hpp"
#include "opencl/api.hpp"
#include "tree/coding.hpp"

namespace hashlife {

Box area_in_bits(const Grid& grid, Coding coding);

/// The cells that the grid's shape puts beyond its edges, as `lay_ghosts` in kernels/tiles.cl takes them.
struct GhostRuns {
  /// The number of the tile that holds a bit.
  using TileAt = std::function<cl_uint(std::int64_t x, std::int64_t y)>;

  /// To `depth` cells, on the grid of tiles that is `offset` bits south-east of the first. All of them lie in
  /// the first `tiles`.
  GhostRuns(Budget& budget, const Grid& grid, Coding coding, unsigned depth, int offset, std::size_t tiles,
            const TileAt& tile_at);

  Vector<cl_uint> firsts;
  Vector<layout::GhostBits> runs;
};

}  // namespace hashlife
