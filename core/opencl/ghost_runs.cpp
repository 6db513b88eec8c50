#include "opencl/ghost_runs.hpp"

#include <numeric>

namespace hashlife {

Box area_in_bits(const Grid& grid, Coding coding) {
  const Rect area = grid.area({}).moved({0, -1});
  const std::int64_t cell = 1 << coding.shift;
  return {area.x.int64() * cell, area.y.int64() * cell, area.right().int64() * cell - 1,
          area.bottom().int64() * cell - 1};
}

GhostRuns::GhostRuns(Budget& budget, const Grid& grid, Coding coding, unsigned depth, int offset,
                     std::size_t tiles, const TileAt& tile_at)
    : firsts(tiles + 1, 0, budget), runs(budget) {
  const std::int64_t cell = 1 << coding.shift;
  Vector<std::pair<cl_uint, layout::GhostBits>> by_tile(budget);
  // `row` is one of the cell's own.
  const auto add = [&](std::int64_t x, std::int64_t y, std::int64_t row) {
    budget.tick();
    const Point seen = grid.wrap({x, y + 1}).value_or(Point{});
    const std::array<std::int64_t, 2> from{seen.x.int64() * cell - offset,
                                           (seen.y.int64() - 1) * cell + row - offset};
    const std::array<std::int64_t, 2> to{x * cell - offset, y * cell + row - offset};
    const auto within = [](std::int64_t bit) { return static_cast<cl_uchar>(bit & 15); };
    const cl_uint tile = tile_at(to[0], to[1]);
    const layout::GhostBits bits{
        tile_at(from[0], from[1]), within(from[1]), within(from[0]), within(to[1]), within(to[0]),
        static_cast<cl_uint>(cell)};
    if (!by_tile.empty() && by_tile.back().first == tile) {
      layout::GhostBits& run = by_tile.back().second;
      if (run.from_tile == bits.from_tile && run.from_row == bits.from_row && run.to_row == bits.to_row &&
          run.from_column + run.length == bits.from_column && run.to_column + run.length == bits.to_column) {
        run.length += bits.length;
        return;
      }
    }
    by_tile.emplace_back(tile, bits);
  };
  const Box area = area_in_bits(grid, {});
  for (std::int64_t row = 0; row < std::min<std::int64_t>(cell, 2); ++row)
    area.grown(depth).for_each_outside(area, [&](std::int64_t x, std::int64_t y) { add(x, y, row); });
  std::ranges::sort(by_tile, {}, [](const auto& entry) { return entry.first; });
  for (const auto& [tile, run] : by_tile) {
    ++firsts.at(tile + 1);
    runs.push_back(run);
  }
  std::partial_sum(firsts.begin(), firsts.end(), firsts.begin());
}

}  // namespace hashlife
