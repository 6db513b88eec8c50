#pragma once

// Operations from trimmed roots to trimmed roots. Each visits a distinct node, or group of nodes, once, so
// its cost follows the size of the tree and not the number of cells.

#include "hashlife/geometry.hpp"
#include "store/store.hpp"

namespace hashlife {

enum class SetOperation : std::uint8_t { kUnion, kIntersection, kDifference, kSymmetricDifference };

Node combined(Store& store, Node a, Node b, SetOperation operation);
Node shifted(Store& store, Node root, const Point& by);
Node oriented(Store& store, Node root, Orientation orientation);
Node cropped(Store& store, Node root, const Rect& window);
/// Every cell of `area` alive.
Node filled(Store& store, const Rect& area);
/// The same tree in another store.
Node copied(const Store& from, Node root, Store& to);

}  // namespace hashlife
