#pragma once

// A pattern is one root node. With h = 2^(level-1) it covers x from -h to h-1 and y from -h+1 to h, which is
// where Golly puts a Macrocell root: files load and save without moving a node. Roots are kept trimmed, so
// equal patterns have equal roots.

#include "hashlife/geometry.hpp"
#include "store/store.hpp"

namespace hashlife {

constexpr unsigned kLeastRootLevel = kLeafLevel + 1;
constexpr Node kEmptyRoot{kLeastRootLevel, 0};

/// The top left cell of a root of this level.
Point root_corner(unsigned level);

/// The least level of a root that covers `area`.
std::size_t level_covering(const Rect& area);

/// The same pattern under a root of at least `level`.
Node padded(Store& store, Node root, std::size_t level);

/// The node of this level whose top left cell is (0,1), the corner of a root's south-east quadrant.
Id south_east_node(Store& store, Node root, unsigned level);

/// The same pattern under the smallest root that holds it.
Node trimmed(Store& store, Node root);

}  // namespace hashlife
