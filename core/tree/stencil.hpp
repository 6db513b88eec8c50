#pragma once

// Small shapes laid over every position of a tree at once. A shape is cut into pieces of 16 by 16 cells; each
// piece is tried on each distinct window of leaves, with word operations; and the answers are shifted and
// joined.

#include "hashlife/geometry.hpp"
#include "store/store.hpp"

namespace hashlife {

/// Every p for which the tree is alive at p plus each of `alive`, and dead at p plus each of `dead`.
/// `alive` must not be empty.
Node matches(Store& store, Node root, std::span<const Point> alive, std::span<const Point> dead);

/// Every cell of the tree plus every cell of `shape`.
Node dilated(Store& store, Node root, std::span<const Point> shape);

/// Each live cell (x,y) replaced by a copy of `tile`, moved by 2^`bits` times (x,y). The tile's cells must
/// lie from 0 to 2^`bits` - 1 on both axes.
Node grafted(Store& store, Node root, Node tile, unsigned bits);

}  // namespace hashlife
