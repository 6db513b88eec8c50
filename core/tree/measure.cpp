#include "tree/measure.hpp"

#include "tree/root.hpp"

namespace hashlife {
namespace {

struct Edge {
  std::array<Quadrant, 2> outer;  // the quadrants along this edge
  std::array<Quadrant, 2> inner;
  bool vertical;
  bool low;  // the left or the top
};

// The empty rows or columns between one edge of the root and the nearest live cell. It follows only the nodes
// that lie nearest to that edge.
BigInt margin(const Store& store, Node root, const Edge& edge) {
  BigInt distance;
  Vector<Id> nearest(1, root.id, store.budget());
  Vector<Id> next(store.budget());
  for (unsigned level = root.level; level > kLeafLevel; --level) {
    const auto gather = [&](const std::array<Quadrant, 2>& quadrants) {
      next.clear();
      for (const Id id : nearest) {
        for (const Quadrant q : quadrants) {
          if (const Id child = store.children(level, id)[q]; child != 0) next.push_back(child);
        }
      }
    };
    gather(edge.outer);
    if (next.empty()) {
      distance += BigInt::power_of_two(level - 1);
      gather(edge.inner);
    }
    std::ranges::sort(next);
    nearest.assign(next.begin(), std::unique(next.begin(), next.end()));
  }
  std::uint16_t occupied = 0;
  for (const Id id : nearest) {
    const Leaf leaf = store.leaf(id);
    for (unsigned y = 0; y < kLeafSide; ++y) {
      if (leaf.rows[y] != 0) occupied |= edge.vertical ? leaf.rows[y] : 1U << y;
    }
  }
  return distance + (edge.low ? std::countr_zero(occupied) : std::countl_zero(occupied));
}

void add_leaves(const Store& store, Node node, std::uint64_t most, std::uint64_t& count) {
  for (const Id child : store.children(node.level, node.id).child) {
    if (child == 0 || count >= most) continue;
    if (node.level - 1 == kLeafLevel) {
      ++count;
    } else {
      add_leaves(store, {node.level - 1, child}, most, count);
    }
  }
}

}  // namespace

BigInt population(const Outline& tree, Coding coding) {
  const auto of_leaf = [&](const Leaf& leaf) {
    if (coding.shift == 0) return population(leaf);
    const unsigned side = coding.cells_in_leaf_row();
    unsigned cells = 0;
    for (unsigned i = 0; i < side * side; ++i) cells += coding.state(leaf, i % side, i / side) != 0 ? 1 : 0;
    return cells;
  };
  const auto sum = [](unsigned /*level*/, const auto&... parts) { return (parts + ...); };
  if (tree.root_level() < 32) return tree.fold<std::uint64_t>(of_leaf, sum);
  return tree.fold<BigInt>(of_leaf, sum);
}

std::optional<Rect> bounds(const Store& store, Node root) {
  if (root.id == 0) return std::nullopt;
  const BigInt left = margin(store, root, {{kNW, kSW}, {kNE, kSE}, true, true});
  const BigInt right = margin(store, root, {{kNE, kSE}, {kNW, kSW}, true, false});
  const BigInt top = margin(store, root, {{kNW, kNE}, {kSW, kSE}, false, true});
  const BigInt bottom = margin(store, root, {{kSW, kSE}, {kNW, kNE}, false, false});
  const BigInt side = BigInt::power_of_two(root.level);
  return Rect{left, top, side - left - right, side - top - bottom}.moved(root_corner(root.level));
}

bool is_alive(const Store& store, Node root, const Point& cell) {
  if (level_covering({cell.x, cell.y, 1, 1}) > root.level) return false;
  const Point offset = cell - root_corner(root.level);
  for (; root.level > kLeafLevel; --root.level) {
    const unsigned bit = root.level - 1;
    root.id = store.children(root.level, root.id)[(offset.y.bit(bit) ? 2 : 0) + (offset.x.bit(bit) ? 1 : 0)];
  }
  const unsigned row = store.leaf(root.id).rows[offset.y.low_bits() % kLeafSide];
  return ((row >> (offset.x.low_bits() % kLeafSide)) & 1U) != 0;
}

std::uint64_t count_leaves(const Store& store, Node root, std::uint64_t most) {
  std::uint64_t count = 0;
  add_leaves(store, root, most, count);
  return count;
}

}  // namespace hashlife
