#include "rule/ghosts.hpp"

#include <set>

namespace hashlife {
namespace {

std::vector<Point> neighbours_outside(const Grid& grid, const Point& cell) {
  std::vector<Point> outside;
  if (grid.contains(cell - Point{1, 1}) && grid.contains(cell + Point{1, 1})) return outside;
  for (int i = 0; i < 9; ++i) {
    const Point neighbour = cell + Point{i % 3 - 1, i / 3 - 1};
    if (!grid.contains(neighbour)) outside.push_back(neighbour);
  }
  return outside;
}

}  // namespace

std::vector<Point> ghost_cells(const Grid& grid, std::span<const Point> live) {
  // An edge may be too long to walk. But if a cell sees another across an edge, that one sees it too, so
  // every ghost of a cell lies next to some cell that it sees.
  std::set<Point> ghosts;
  for (const Point& cell : live) {
    for (const Point& beyond : neighbours_outside(grid, cell)) {
      const std::optional<Point> seen = grid.wrap(beyond);
      if (!seen) continue;
      for (const Point& place : neighbours_outside(grid, *seen)) {
        if (grid.wrap(place) == cell) ghosts.insert(place);
      }
    }
  }
  return {ghosts.begin(), ghosts.end()};
}

std::vector<Cell> ghost_cells(const Grid& grid, const std::vector<Cell>& cells) {
  std::vector<Cell> ghosts;
  for (const Cell& cell : cells) {
    for (Point& place : ghost_cells(grid, std::span(&cell.place, 1)))
      ghosts.push_back({std::move(place), cell.state});
  }
  std::ranges::sort(ghosts);
  return ghosts;
}

}  // namespace hashlife
