#pragma once

// A window is a 2x2 block of nodes. It sees past the edges of its first node, which is what shifting and
// matching need, and it splits into windows of the level below without making any node.

#include "base/flat_map.hpp"
#include "store/store.hpp"

namespace hashlife {

/// The answers of a recursion whose arguments at each level are up to four ids, not all empty.
class LevelMemo {
 public:
  LevelMemo(const Store& store, unsigned top) {
    levels_.reserve(top + 1);
    for (unsigned level = 0; level <= top; ++level) levels_.emplace_back(store.budget());
  }
  FlatMap<Quad, Id>& operator[](unsigned level) { return levels_[level]; }

 private:
  std::vector<FlatMap<Quad, Id>> levels_;
};

/// Of the 4x4 children of a window's nodes, the 2x2 that start at column `x` and row `y`.
inline Quad inner_window(const Store& store, unsigned level, const Quad& window, std::size_t x,
                         std::size_t y) {
  Quad inner{};
  for (std::size_t part = 0; part < 4; ++part) {
    const std::size_t column = x + part % 2;
    const std::size_t row = y + part / 2;
    inner[part] = store.children(level, window[row / 2 * 2 + column / 2])[row % 2 * 2 + column % 2];
  }
  return inner;
}

/// Row `y`, of 32, of a window of leaves.
inline std::uint32_t window_row(const Store& store, const Quad& window, unsigned y) {
  const auto bits = [&](Id id) -> std::uint32_t { return store.leaves()[id].key.rows[y % kLeafSide]; };
  const std::size_t west = y < kLeafSide ? kNW : kSW;
  return bits(window[west]) | bits(window[west + 1]) << kLeafSide;
}

}  // namespace hashlife
