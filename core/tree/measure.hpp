#pragma once

#include "hashlife/geometry.hpp"
#include "tree/coding.hpp"
#include "tree/outline.hpp"

namespace hashlife {

/// The cells that are not in state 0.
BigInt population(const Outline& tree, Coding coding = {});

/// The smallest rectangle round the live cells; none if there are none.
std::optional<Rect> bounds(const Store& store, Node root);

bool is_alive(const Store& store, Node root, const Point& cell);

inline unsigned population(const Leaf& leaf) {
  unsigned cells = 0;
  for (const std::uint64_t word : std::bit_cast<std::array<std::uint64_t, 4>>(leaf))
    cells += count_bits(word);
  return cells;
}

/// How many leaves are not empty, counting each wherever it stands, up to about `most`.
std::uint64_t count_leaves(const Store& store, Node root, std::uint64_t most);

}  // namespace hashlife
