#include "tiles/edges.hpp"

namespace hashlife {
namespace {

constexpr int kSide = Tiles::kSide;

Box area_on_tiles(const Grid& grid) {
  const Rect area = grid.area({});
  return {area.x.int64(), area.y.int64() - 1, area.right().int64() - 1, area.bottom().int64() - 2};
}

unsigned depth_for(const Grid& grid, const BigInt& generations) {
  return grid.has_deep_ghosts(Tiles::kStride) && generations > 256 ? Tiles::kStride : 1;
}

}  // namespace

Edges::Edges(Tiles& tiles, Budget& budget, const Grid& grid, const BigInt& generations)
    : tiles_(tiles),
      grid_(grid),
      area_(area_on_tiles(grid)),
      depth_(depth_for(grid, generations)),
      edge_tiles_{Vector<EdgeTile>(budget), Vector<EdgeTile>(budget)},
      ghosts_{Vector<GhostRun>(budget), Vector<GhostRun>(budget)} {
  find_tiles();
}

void Edges::find_tiles() {
  for (unsigned grid = 0; grid < 2; ++grid) {
    edge_tiles_[grid].clear();
    ghosts_[grid].clear();
    const std::int64_t offset = grid * Tiles::kStride;
    const Box area{area_.left - offset, area_.top - offset, area_.right - offset, area_.bottom - offset};
    const auto tiles_of = [](const Box& box) {
      return Box{Tiles::tile_at(box.left), Tiles::tile_at(box.top), Tiles::tile_at(box.right),
                 Tiles::tile_at(box.bottom)};
    };
    // A step carries the ghosts' offspring as far again.
    const Box wholly_inside = tiles_of(area.grown(1)).grown(-1);
    tiles_of(area.grown(2 * depth_))
        .for_each_outside(wholly_inside, [&](std::int64_t column, std::int64_t row) {
          EdgeTile edge{
              tiles_.find_or_add({static_cast<std::int32_t>(column), static_cast<std::int32_t>(row)}), {}};
          std::uint32_t columns = 0;
          for (int x = 0; x < kSide; ++x)
            columns |= (column * kSide + x >= area.left && column * kSide + x <= area.right ? 1U : 0U) << x;
          for (int y = 0; y < kSide; ++y)
            edge.inside.rows[y] = row * kSide + y >= area.top && row * kSide + y <= area.bottom ? columns : 0;
          edge_tiles_[grid].push_back(edge);
        });
    if (grid_.shape == Grid::Shape::kPlane) continue;
    area_.grown(depth_).for_each_outside(area_,
                                         [&](std::int64_t x, std::int64_t y) { add_rim_cell(grid, x, y); });
  }
}

void Edges::add_rim_cell(unsigned grid, std::int64_t x, std::int64_t y) {
  struct Found {
    Id tile;
    std::uint8_t row, column;
  };
  const auto find = [&](std::int64_t across, std::int64_t down) {
    across -= grid * Tiles::kStride;
    down -= grid * Tiles::kStride;
    const Tiles::Place place{Tiles::tile_at(across), Tiles::tile_at(down)};
    return Found{tiles_.find_or_add(place), static_cast<std::uint8_t>(down - place.y * kSide),
                 static_cast<std::uint8_t>(across - place.x * kSide)};
  };
  const Point seen = grid_.wrap({x, y + 1}).value_or(Point{});
  const Found from = find(seen.x.int64(), seen.y.int64() - 1);
  const Found to = find(x, y);
  if (!ghosts_[grid].empty()) {
    GhostRun& run = ghosts_[grid].back();
    if (run.from_tile == from.tile && run.to_tile == to.tile && run.from_row == from.row &&
        run.to_row == to.row && run.from_column + run.length == from.column &&
        run.to_column + run.length == to.column) {
      ++run.length;
      return;
    }
  }
  ghosts_[grid].push_back({from.tile, to.tile, from.row, to.row, from.column, to.column, 1});
}

void Edges::clear_outside() {
  for (const EdgeTile& edge : edge_tiles_[tiles_.grid()]) {
    for (TileRows& plane : std::span(tiles_.rows(edge.tile), tiles_.planes())) {
      for (int y = 0; y < kSide; ++y) plane.rows[y] &= edge.inside.rows[y];
    }
  }
}

void Edges::lay_ghosts() {
  clear_outside();
  const std::size_t planes = tiles_.planes();
  for (std::size_t plane = 0; plane < planes; ++plane) {
    TileRows* const rows = tiles_.rows(0) + plane;
    for (const GhostRun run : ghosts_[tiles_.grid()]) {
      const std::uint32_t cells = rows[run.from_tile * planes].rows[run.from_row] >> run.from_column;
      rows[run.to_tile * planes].rows[run.to_row] |= (cells & ((1U << run.length) - 1)) << run.to_column;
    }
  }
  for (const EdgeTile& edge : edge_tiles_[tiles_.grid()]) tiles_.touch(edge.tile);
}

}  // namespace hashlife
