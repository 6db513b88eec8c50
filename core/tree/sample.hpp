#pragma once

// What a tree is made of, at less cost than listing its cells.

#include <random>

#include "store/store.hpp"

namespace hashlife {

/// A way down from a root to a leaf, which takes any child that is not empty with equal chance.
struct Descent {
  /// The root must not be empty.
  Descent(const Store& store, Node root, std::minstd_rand& random);

  std::vector<Id> ids;  ///< by level
  /// By level. The mean of this over many descents is the number of squares that are not empty.
  std::vector<double> squares;
  /// The leaf's column and row of leaves, from the root's corner, modulo 2^64.
  std::uint64_t x = 0;
  std::uint64_t y = 0;
};

struct CountedWindow {
  Quad nodes;
  double count;
};

/// Every distinct 2x2 block of a tree's nodes of this level but the empty one, with how often it stands
/// there. The root must be of a higher level.
Vector<CountedWindow> windows_at(const Store& store, Node root, unsigned level);

}  // namespace hashlife
