#include "tree/edit.hpp"

#include "tree/combiner.hpp"
#include "tree/outline.hpp"
#include "tree/root.hpp"
#include "tree/windows.hpp"

namespace hashlife {
namespace {

// Cuts a node out of a window, at the offset modulo its nodes' side.
struct Cutter {
  Store& store;
  std::vector<unsigned> offset_bits;  // for each bit of the offset, x + 2y
  unsigned aligned_level;             // up to here the offset is a multiple of the side
  unsigned leaf_x;
  unsigned leaf_y;
  LevelMemo memo;

  Id cut_leaf(const Quad& window) const {
    Leaf leaf{};
    for (unsigned y = 0; y < kLeafSide; ++y)
      leaf.rows[y] = static_cast<std::uint16_t>(window_row(store, window, leaf_y + y) >> leaf_x);
    return store.make(leaf);
  }

  Id cut(unsigned level, const Quad& window) {
    if (window.empty() || level <= aligned_level) return window[kNW];
    return memo[level].remembered(window, [&] {
      if (level == kLeafLevel) return cut_leaf(window);
      Quad parts{};
      const unsigned offset = offset_bits[level - 1];
      for (std::size_t q = 0; q < 4; ++q) {
        parts[q] = cut(level - 1, inner_window(store, level, window, offset % 2 + q % 2, offset / 2 + q / 2));
      }
      return store.make(level, parts);
    });
  }
};

// Builds a filled rectangle. Along each axis a node is cut by the rectangle's first edge, its last, both or
// neither, and at one level all nodes that are cut alike are the same.
struct Filler {
  static constexpr unsigned kFirstEdge = 1;
  static constexpr unsigned kLastEdge = 2;
  static constexpr unsigned kOutside = 4;

  Store& store;
  Point first;  // the corner cells, from the root's corner
  Point last;
  LevelMemo memo;

  static unsigned in_half(unsigned edges, bool far_half, bool first_bit, bool last_bit) {
    const bool has_first = (edges & kFirstEdge) != 0;
    const bool has_last = (edges & kLastEdge) != 0;
    if (far_half ? has_last && !last_bit : has_first && first_bit) return kOutside;
    return (has_first && first_bit == far_half ? kFirstEdge : 0) |
           (has_last && last_bit == far_half ? kLastEdge : 0);
  }

  static unsigned leaf_span(unsigned edges, const BigInt& from, const BigInt& to) {
    const unsigned low = (edges & kFirstEdge) != 0 ? from.low_bits() % kLeafSide : 0;
    const unsigned high = (edges & kLastEdge) != 0 ? to.low_bits() % kLeafSide : kLeafSide - 1;
    return (2U << high) - (1U << low);
  }

  Id fill(unsigned level, unsigned across, unsigned down) {
    if (across == kOutside || down == kOutside) return 0;
    return memo[level].remembered({across, down, 1, 0}, [&] {
      if (level == kLeafLevel) {
        Leaf leaf{};
        for (unsigned y = 0; y < kLeafSide; ++y) {
          if (((leaf_span(down, first.y, last.y) >> y) & 1U) == 0) continue;
          leaf.rows[y] = static_cast<std::uint16_t>(leaf_span(across, first.x, last.x));
        }
        return store.make(leaf);
      }
      const unsigned bit = level - 1;
      Quad parts{};
      for (std::size_t q = 0; q < 4; ++q) {
        parts[q] = fill(level - 1, in_half(across, q % 2 != 0, first.x.bit(bit), last.x.bit(bit)),
                        in_half(down, q / 2 != 0, first.y.bit(bit), last.y.bit(bit)));
      }
      return store.make(level, parts);
    });
  }
};

// Where the cell (x,y) of a square with this side goes, as y * side + x.
unsigned image_of(unsigned x, unsigned y, unsigned side, Orientation orientation) {
  if (orientation.swap_axes) std::swap(x, y);
  return (orientation.negate_y ? side - 1 - y : y) * side + (orientation.negate_x ? side - 1 - x : x);
}

Leaf oriented(const Leaf& leaf, Orientation orientation) {
  Leaf image{};
  for (unsigned y = 0; y < kLeafSide; ++y) {
    for (unsigned bits = leaf.rows[y]; bits != 0; bits &= bits - 1) {
      const unsigned cell = image_of(std::countr_zero(bits), y, kLeafSide, orientation);
      image.rows[cell / kLeafSide] |= 1U << (cell % kLeafSide);
    }
  }
  return image;
}

// The root's square, turned or mirrored in place, in the store `to`.
Node mapped(const Store& from, Node root, Store& to, Orientation orientation) {
  const auto of_leaf = [&](const Leaf& leaf) { return to.make(oriented(leaf, orientation)); };
  const auto of_node = [&](unsigned level, Id nw, Id ne, Id sw, Id se) {
    const Quad parts{nw, ne, sw, se};
    Quad image{};
    for (unsigned q = 0; q < 4; ++q) image[image_of(q % 2, q / 2, 2, orientation)] = parts[q];
    return to.make(level, image);
  };
  return {root.level, Outline(from, root).fold<Id>(of_leaf, of_node)};
}

Rect area_of(Node root) {
  const BigInt side = BigInt::power_of_two(root.level);
  return Rect{0, 0, side, side}.moved(root_corner(root.level));
}

}  // namespace

Node combined(Store& store, Node a, Node b, SetOperation operation) {
  const unsigned level = std::max(a.level, b.level);
  Combiner combiner{store, operation, LevelMemo(store, level)};
  return trimmed(store,
                 {level, combiner.combine(level, padded(store, a, level).id, padded(store, b, level).id)});
}

Node shifted(Store& store, Node root, const Point& by) {
  if (root.id == 0 || by == Point{}) return root;
  // The answer is cut from a root twice as large, at a place opposite to the shift.
  const Node source = padded(store, root, level_covering(area_of(root).joined(area_of(root).moved(by))) + 1);
  const unsigned level = source.level - 1;
  const BigInt half = BigInt::power_of_two(level - 1);
  const Point offset{half - by.x, half - by.y};
  std::vector<unsigned> bits(level);
  for (unsigned i = 0; i < level; ++i) bits[i] = (offset.x.bit(i) ? 1 : 0) + (offset.y.bit(i) ? 2 : 0);
  const auto aligned = static_cast<unsigned>(std::ranges::find_if(bits, std::identity()) - bits.begin());
  Cutter cutter{store,
                std::move(bits),
                aligned,
                static_cast<unsigned>(offset.x.low_bits() % kLeafSide),
                static_cast<unsigned>(offset.y.low_bits() % kLeafSide),
                LevelMemo(store, level)};
  return trimmed(store, {level, cutter.cut(level, store.children(source.level, source.id))});
}

Node oriented(Store& store, Node root, Orientation orientation) {
  if (orientation == Orientation{}) return root;
  // A root's centre lies between cells, so turning it in place is off by up to two cells from a turn about
  // (0,0).
  const Rect area = area_of(root);
  const Point a = orientation(area.corner());
  const Point b = orientation({area.right() - 1, area.bottom() - 1});
  const Point image_corner{std::min(a.x, b.x), std::min(a.y, b.y)};
  return shifted(store, mapped(store, root, store, orientation), image_corner - area.corner());
}

Node filled(Store& store, const Rect& area) {
  if (area.empty()) return kEmptyRoot;
  check_depth(level_covering(area));
  const auto level = static_cast<unsigned>(level_covering(area));
  const Rect inside = area.moved(-root_corner(level));
  Filler filler{store, inside.corner(), {inside.right() - 1, inside.bottom() - 1}, LevelMemo(store, level)};
  constexpr unsigned kBothEdges = Filler::kFirstEdge | Filler::kLastEdge;
  return {level, filler.fill(level, kBothEdges, kBothEdges)};
}

Node cropped(Store& store, Node root, const Rect& window) {
  return combined(store, root, filled(store, window.overlap(area_of(root))), SetOperation::kIntersection);
}

Node copied(const Store& from, Node root, Store& to) { return mapped(from, root, to, {}); }

}  // namespace hashlife
