#pragma once

// Patterns between trees and tiles. The tiles' cell (0,0) is `origin` in the tree.

#include "step/field.hpp"
#include "tiles/tiles.hpp"
#include "tree/coding.hpp"

namespace hashlife {

/// `tiles` must be empty and on the first grid.
void load_tiles(Tiles& tiles, Store& store, Node root, Coding coding, const Point& origin);

/// `tiles` must be on the first grid.
Node tree_of_tiles(const Tiles& tiles, Store& store, Coding coding, const Point& origin);

/// Like `load_tiles` with the middle of the square as the origin. It makes no node, so it is safe during a
/// leap.
void load_square(Tiles& tiles, const Store& store, Node square, Coding coding);

}  // namespace hashlife
