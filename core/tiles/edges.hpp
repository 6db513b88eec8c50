#pragma once

// A bounded grid on tiles. After each step the cells beyond its edges are cleared, and those within a rim are
// set to the cells that the grid's shape puts there: the ghosts. The next step is then one on the open plane.

#include "tiles/tiles.hpp"

namespace hashlife {

class Edges {
 public:
  /// The tiles' cell (0,0) is the grid's (0,1). `generations` is how many are to come, which says what pays.
  Edges(Tiles& tiles, Budget& budget, const Grid& grid, const BigInt& generations);

  /// The most generations in one step.
  unsigned depth() const { return depth_; }
  /// To be called before each step.
  void lay_ghosts();
  /// Leaves only the cells of the grid.
  void clear_outside();
  /// To be called when the tiles have been renumbered.
  void find_tiles();

 private:
  struct EdgeTile {
    Id tile;
    TileRows inside;
  };
  // Cells side by side in one row of a tile, and in one row of another.
  struct GhostRun {
    Id from_tile, to_tile;
    std::uint8_t from_row, to_row, from_column, to_column, length;
  };

  void add_rim_cell(unsigned grid, std::int64_t x, std::int64_t y);

  Tiles& tiles_;
  const Grid grid_;
  const Box area_;
  const unsigned depth_;
  // For each of the tiles' two grids.
  std::array<Vector<EdgeTile>, 2> edge_tiles_;
  std::array<Vector<GhostRun>, 2> ghosts_;
};

}  // namespace hashlife
