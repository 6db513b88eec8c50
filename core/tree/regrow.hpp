#pragma once

// Trees whose squares of some level stand for one thing each, such as the tiles of a metapixel machine.

#include "tree/windows.hpp"

namespace hashlife {

/// The node `depth` levels below this one, in column `x` and row `y`.
inline Id descendant(const Store& store, Node node, unsigned depth, std::uint64_t x, std::uint64_t y) {
  for (; depth-- > 0; --node.level)
    node.id = store.children(node.level, node.id)[(y >> depth) % 2 * 2 + (x >> depth) % 2];
  return node.id;
}

/// The upper part of a tree, built again in `to` on other feet: `foot(id)` replaces each distinct node of
/// level `cut` but empty space by one of level `base`.
template <class Foot>
Node regrown(const Store& from, Node root, unsigned cut, Store& to, unsigned base, const Foot& foot) {
  LevelMemo memo(from, root.level);
  const auto grow = [&](const auto& self, unsigned level, Id id) -> Id {
    if (id == 0) return 0;
    return memo[level].remembered({id, 0, 0, 0}, [&]() -> Id {
      if (level == cut) return foot(id);
      Quad parts = from.children(level, id);
      for (Id& part : parts.child) part = self(self, level - 1, part);
      return to.make(level - cut + base, parts);
    });
  };
  return {root.level - cut + base, grow(grow, root.level, root.id)};
}

}  // namespace hashlife
