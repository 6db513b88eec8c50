#pragma once

#include "tree/edit.hpp"
#include "tree/windows.hpp"

namespace hashlife {

/// A set operation on nodes of one level.
struct Combiner {
  Store& store;
  SetOperation operation;
  LevelMemo memo;

  unsigned apply(unsigned a, unsigned b) const {
    switch (operation) {
      case SetOperation::kUnion: return a | b;
      case SetOperation::kIntersection: return a & b;
      case SetOperation::kDifference: return a & ~b;
      default: return a ^ b;
    }
  }

  Id combine(unsigned level, Id a, Id b) {
    // When both are the same node or empty space, the operation on the ids themselves gives the answer.
    if (a == 0 || b == 0 || a == b) return apply(a, b);
    return memo[level].remembered({a, b, 0, 0}, [&] {
      if (level == kLeafLevel) {
        Leaf leaf = store.leaf(a);
        const Leaf other = store.leaf(b);
        for (unsigned y = 0; y < kLeafSide; ++y)
          leaf.rows[y] = static_cast<std::uint16_t>(apply(leaf.rows[y], other.rows[y]));
        return store.make(leaf);
      }
      Quad parts = store.children(level, a);
      const Quad others = store.children(level, b);
      for (std::size_t q = 0; q < 4; ++q) parts[q] = combine(level - 1, parts[q], others[q]);
      return store.make(level, parts);
    });
  }
};

}  // namespace hashlife
