#pragma once

// Patterns between trees and tiles. The tiles' cell (0,0) is `origin` in the tree.

#include "store/store.hpp"
#include "tiles/tiles.hpp"
#include "tree/coding.hpp"

namespace hashlife {

/// Tiles are placed by 32-bit numbers, and a pattern needs room to grow.
constexpr unsigned kWidestTiledBits = 32;

/// An origin near the pattern from which its tree can be moved cheaply; none if it is too wide for tiles.
std::optional<Point> origin_for(const Store& store, Node root, Coding coding);

/// How many leaves are not empty, counting each wherever it stands, up to about `most`.
std::uint64_t count_leaves(const Store& store, Node root, std::uint64_t most);

/// `tiles` must be empty and on the first grid.
void load_tiles(Tiles& tiles, Store& store, Node root, Coding coding, const Point& origin);

/// `tiles` must be on the first grid.
Node tree_of_tiles(const Tiles& tiles, Store& store, Coding coding, const Point& origin);

/// Like `load_tiles` with the middle of the square as the origin. It makes no node, so it is safe during a
/// leap.
void load_square(Tiles& tiles, const Store& store, Node square, Coding coding);

}  // namespace hashlife
