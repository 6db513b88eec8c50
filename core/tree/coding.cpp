#include "tree/coding.hpp"

#include "tree/measure.hpp"
#include "tree/root.hpp"
#include "tree/windows.hpp"

namespace hashlife {
namespace {

// The top left bit of a cell. Roots are centred on (0,1) in bits and in cells alike.
Point first_bit(const Point& cell, unsigned shift) { return {cell.x << shift, ((cell.y - 1) << shift) + 1}; }

// Levels here count cells. The bottom is a tile of 16x16 cells, which is a whole node in every coding.
class Recoder {
 public:
  Recoder(Store& store, Coding from, Coding to, const StateMap& map, unsigned top)
      : store_(store), from_(from), to_(to), map_(map), memo_(store, top) {}

  Id recode(unsigned level, Id id) {
    if (id == 0) return 0;
    return memo_[level].remembered({id, 0, 0, 0}, [&] {
      if (level == kLeafLevel) return recode_tile(id);
      Quad parts = store_.children(level + from_.shift, id);
      for (Id& part : parts.child) part = recode(level - 1, part);
      return store_.make(level + to_.shift, parts);
    });
  }

 private:
  using Tile = std::array<Leaf, 16>;  // up to 4x4 leaves, in rows

  [[gnu::noinline]] Id recode_tile(Id id) {
    Tile tile{};
    read(kLeafLevel + from_.shift, id, 0, 0, tile);
    return make(kLeafLevel + to_.shift, 0, 0, tile);
  }

  void read(unsigned level, Id id, unsigned left, unsigned top, Tile& tile) const {
    if (id == 0) return;
    if (level > kLeafLevel) {
      const unsigned half = 1U << (level - 1 - from_.shift);
      for (unsigned q = 0; q < 4; ++q)
        read(level - 1, store_.children(level, id)[q], left + q % 2 * half, top + q / 2 * half, tile);
      return;
    }
    const Leaf leaf = store_.leaf(id);
    const unsigned side = to_.cells_in_leaf_row();
    for (unsigned y = top; y < top + from_.cells_in_leaf_row(); ++y) {
      for (unsigned x = left; x < left + from_.cells_in_leaf_row(); ++x) {
        if (const unsigned state = map_[from_.state(leaf, x - left, y - top)]; state != 0)
          to_.put(tile[y / side * 4 + x / side], x % side, y % side, state);
      }
    }
  }

  Id make(unsigned level, unsigned column, unsigned row, const Tile& tile) {
    if (level == kLeafLevel) return store_.make(tile[row * 4 + column]);
    const unsigned half = 1U << (level - 1 - kLeafLevel);
    Quad parts{};
    for (unsigned q = 0; q < 4; ++q)
      parts[q] = make(level - 1, column + q % 2 * half, row + q / 2 * half, tile);
    return store_.make(level, parts);
  }

  Store& store_;
  Coding from_;
  Coding to_;
  const StateMap& map_;
  LevelMemo memo_;
};

}  // namespace

unsigned Coding::state(const Store& store, Node root, const Point& cell) const {
  const unsigned side = 1U << shift;
  unsigned state = 0;
  for (unsigned bit = 0; bit < planes(); ++bit)
    state |= (is_alive(store, root, first_bit(cell, shift) + Point{bit % side, bit / side}) ? 1U : 0U) << bit;
  return state;
}

std::optional<Rect> Coding::bounds(const Store& store, Node root) const {
  std::optional<Rect> bits = hashlife::bounds(store, root);
  if (!bits || shift == 0) return bits;
  const Point first{bits->x >> shift, ((bits->y - 1) >> shift) + 1};
  const Point last{(bits->right() - 1) >> shift, ((bits->bottom() - 2) >> shift) + 1};
  return Rect{first.x, first.y, last.x - first.x + 1, last.y - first.y + 1};
}

Node Coding::shifted(Store& store, Node root, const Point& by) const {
  return hashlife::shifted(store, root, {by.x << shift, by.y << shift});
}

Node Coding::oriented(Store& store, Node root, Orientation orientation) const {
  std::vector<Node> turned;
  turned.reserve(planes());
  for (unsigned bit = 0; bit < planes(); ++bit)
    turned.push_back(hashlife::oriented(store, plane(store, root, bit), orientation));
  return from_planes(store, turned);
}

Node Coding::cropped(Store& store, Node root, const Rect& window) const {
  const Point corner = first_bit(window.corner(), shift);
  return hashlife::cropped(store, root, {corner.x, corner.y, window.width << shift, window.height << shift});
}

Node Coding::combined(Store& store, Node a, Node b, SetOperation operation) const {
  const auto on_bits = [&](Node left, Node right, SetOperation how) {
    return hashlife::combined(store, left, right, how);
  };
  if (shift == 0) return on_bits(a, b, operation);
  const auto mask = [&](Node root) {
    return recoded(store, root, *this, state_map([](unsigned) { return 255; }));
  };
  if (operation == SetOperation::kIntersection || operation == SetOperation::kDifference)
    return on_bits(a, mask(b), operation);
  const Node both = on_bits(a, on_bits(b, mask(a), SetOperation::kDifference), SetOperation::kUnion);
  if (operation == SetOperation::kUnion) return both;
  return on_bits(both, mask(on_bits(a, b, SetOperation::kSymmetricDifference)), SetOperation::kIntersection);
}

Node Coding::recoded(Store& store, Node root, Coding to, const StateMap& map) const {
  bool is_same = to == *this;
  for (unsigned state = 1; is_same && state < 1U << planes(); ++state) is_same = map[state] == state;
  if (is_same || root.id == 0) return root;
  root = padded(store, root, kLeastRootLevel + shift);
  const unsigned level = root.level - shift;
  return trimmed(store, {level + to.shift, Recoder(store, *this, to, map, level).recode(level, root.id)});
}

Node Coding::plane(Store& store, Node root, unsigned bit) const {
  if (bit >= planes()) return kEmptyRoot;
  return recoded(store, root, {}, state_map([&](unsigned state) { return (state >> bit) & 1U; }));
}

Node Coding::from_planes(Store& store, std::span<const Node> planes) const {
  Node root = kEmptyRoot;
  for (std::size_t bit = 0; bit < planes.size(); ++bit) {
    const Node bits =
        Coding{}.recoded(store, planes[bit], *this, state_map([&](unsigned) { return 1U << bit; }));
    root = root.id == 0 ? bits : hashlife::combined(store, root, bits, SetOperation::kUnion);
  }
  return root;
}

}  // namespace hashlife
