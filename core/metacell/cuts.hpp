#pragma once

// Where a machine's tiles begin. A cut through the middle of its parts leaves tiles half full at the
// machine's edges, and shares out the cells of a crowded part among several. So the best cut is the one that
// makes the tiles' populations most uneven: it has the greatest sum of their squares. Each axis is judged
// alone. As the cut slides across two neighbours, the population of what lies within a side of it changes by
// one column at a time.

#include "hashlife/geometry.hpp"
#include "store/store.hpp"

namespace hashlife::metacell {

/// The offset of the tiles from the tree's own squares of this level.
Point best_cut(Store& store, Node root, unsigned level);

}  // namespace hashlife::metacell
