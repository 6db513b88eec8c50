#pragma once

#include <span>

#include "hashlife/rule.hpp"

namespace hashlife {

/// The places just outside a grid at which a live cell is seen, in reading order. `live` is in reading order
/// and holds at least the live cells along the edges. With these added, one step on the open plane is right
/// inside.
std::vector<Point> ghost_cells(const Grid& grid, std::span<const Point> live);
/// The same, each with the state of the cell that is seen there.
std::vector<Cell> ghost_cells(const Grid& grid, const std::vector<Cell>& cells);

}  // namespace hashlife
