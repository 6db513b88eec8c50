#pragma once

#include <span>
#include <vector>

#include "hashlife/rule.hpp"

namespace hashlife {

/// The places just outside a grid at which a live cell is seen, in reading order. `live` is in reading order
/// and holds at least the live cells along the edges. With these added, one step on the open plane is right
/// inside.
std::vector<Point> ghost_cells(const Grid& grid, std::span<const Point> live);

}  // namespace hashlife
