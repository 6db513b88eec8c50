#include "tree/root.hpp"

namespace hashlife {

Point root_corner(unsigned level) {
  const BigInt half = BigInt::power_of_two(level - 1);
  return {-half, 1 - half};
}

std::size_t level_covering(const Rect& area) {
  const BigInt half = std::max({-area.x, area.right(), 1 - area.y, area.bottom() - 1, BigInt(1)});
  return std::max<std::size_t>(kLeastRootLevel, (half - 1).bit_length() + 1);
}

Node padded(Store& store, Node root, std::size_t level) {
  check_depth(level);
  if (root.level >= level) return root;
  Quad quadrants = store.children(root.level, root.id);
  for (; root.level < level; ++root.level) {
    for (std::size_t q = 0; q < 4; ++q) {
      Quad wrapped{};
      wrapped[3 - q] = quadrants[q];
      quadrants[q] = store.make(root.level, wrapped);
    }
  }
  return {root.level, store.make(root.level, quadrants)};
}

Id south_east_node(Store& store, Node root, unsigned level) {
  root = padded(store, root, level + 1);
  Id id = store.children(root.level, root.id)[kSE];
  for (unsigned at = root.level - 1; at > level; --at) id = store.children(at, id)[kNW];
  return id;
}

Node trimmed(Store& store, Node root) {
  if (root.id == 0) return kEmptyRoot;
  Quad quadrants = store.children(root.level, root.id);
  for (; root.level > kLeastRootLevel; --root.level) {
    Quad inner{};
    bool rim_is_empty = true;
    for (std::size_t q = 0; q < 4; ++q) {
      Quad parts = store.children(root.level - 1, quadrants[q]);
      inner[q] = std::exchange(parts[3 - q], 0);
      rim_is_empty = rim_is_empty && parts.empty();
    }
    if (!rim_is_empty) break;
    quadrants = inner;
  }
  return {root.level, store.make(root.level, quadrants)};
}

}  // namespace hashlife
