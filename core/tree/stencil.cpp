#include "tree/stencil.hpp"

#include <map>

#include "tree/edit.hpp"
#include "tree/outline.hpp"
#include "tree/root.hpp"
#include "tree/windows.hpp"

namespace hashlife {
namespace {

struct Offset {
  unsigned x;
  unsigned y;
};

// With cells that must be alive, a piece finds where it fits. Without, it finds where any of `others` is
// alive.
struct StencilPiece {
  std::vector<Offset> alive;
  std::vector<Offset> others;
};

// By the position of their corners.
std::map<Point, StencilPiece> pieces_of(std::span<const Point> alive, std::span<const Point> others) {
  Point origin = alive.empty() ? others[0] : alive[0];
  for (const auto cells : {alive, others}) {
    for (const Point& cell : cells) origin = {std::min(origin.x, cell.x), std::min(origin.y, cell.y)};
  }
  std::map<Point, StencilPiece> pieces;
  const auto add = [&](const Point& cell, std::vector<Offset> StencilPiece::* list) {
    const Offset offset{static_cast<unsigned>((cell.x - origin.x).low_bits() % kLeafSide),
                        static_cast<unsigned>((cell.y - origin.y).low_bits() % kLeafSide)};
    (pieces[cell - Point{offset.x, offset.y}].*list).push_back(offset);
  };
  for (const Point& cell : alive) add(cell, &StencilPiece::alive);
  for (const Point& cell : others) add(cell, &StencilPiece::others);
  return pieces;
}

struct Scanner {
  Store& store;
  const StencilPiece& piece;
  LevelMemo memo;

  [[gnu::noinline]] Id scan_leaves(const Quad& window) const {
    std::array<std::uint32_t, 2 * kLeafSide> rows{};
    for (unsigned y = 0; y < rows.size(); ++y) rows[y] = window_row(store, window, y);
    std::array<std::uint32_t, kLeafSide> all{};
    std::array<std::uint32_t, kLeafSide> any{};
    all.fill(~0U);
    for (const Offset cell : piece.alive) {
      for (unsigned y = 0; y < kLeafSide; ++y) all[y] &= rows[y + cell.y] >> cell.x;
    }
    for (const Offset cell : piece.others) {
      for (unsigned y = 0; y < kLeafSide; ++y) any[y] |= rows[y + cell.y] >> cell.x;
    }
    Leaf found{};
    for (unsigned y = 0; y < kLeafSide; ++y)
      found.rows[y] = static_cast<std::uint16_t>(piece.alive.empty() ? any[y] : all[y] & ~any[y]);
    return store.make(found);
  }

  Id scan(unsigned level, const Quad& window) {
    if (window.empty()) return 0;
    return memo[level].remembered(window, [&] {
      if (level == kLeafLevel) return scan_leaves(window);
      Quad parts{};
      for (std::size_t q = 0; q < 4; ++q)
        parts[q] = scan(level - 1, inner_window(store, level, window, q % 2, q / 2));
      return store.make(level, parts);
    });
  }
};

Node scanned(Store& store, Node root, const Point& corner, const StencilPiece& piece) {
  const Node roomy =
      padded(store, root, root.level + 1);  // answers lie up to 15 cells left of and above the cells
  Scanner scanner{store, piece, LevelMemo(store, roomy.level)};
  return shifted(store, trimmed(store, {roomy.level, scanner.scan(roomy.level, {roomy.id, 0, 0, 0})}),
                 -corner);
}

struct Grafter {
  Store& store;
  Id tile;  // a leaf if it is smaller than one
  unsigned bits;

  // The part of `leaf` at (x,y) with side 2^level.
  Id graft(const Leaf& leaf, unsigned x, unsigned y, unsigned level) const {
    if (level + bits == kLeafLevel) return small_tiles(leaf, x, y);
    if (level == 0) return ((leaf.rows[y] >> x) & 1U) != 0 ? tile : 0;
    const unsigned half = 1U << (level - 1);
    Quad parts{};
    for (unsigned q = 0; q < 4; ++q) parts[q] = graft(leaf, x + q % 2 * half, y + q / 2 * half, level - 1);
    return store.make(level + bits, parts);
  }

  Id small_tiles(const Leaf& leaf, unsigned x, unsigned y) const {
    const Leaf cells = store.leaf(tile);
    Leaf tiled{};
    for (unsigned row = 0; row < kLeafSide; ++row) {
      for (unsigned column = 0; column < kLeafSide >> bits; ++column) {
        if (((leaf.rows[y + (row >> bits)] >> (x + column)) & 1U) != 0)
          tiled.rows[row] |= cells.rows[row % (1U << bits)] << (column << bits);
      }
    }
    return store.make(tiled);
  }
};

}  // namespace

Node matches(Store& store, Node root, std::span<const Point> alive, std::span<const Point> dead) {
  const std::map<Point, StencilPiece> pieces = pieces_of(alive, dead);
  std::optional<Node> found;
  for (const bool has_alive : {true, false}) {
    for (const auto& [corner, piece] : pieces) {
      if (piece.alive.empty() == has_alive || (found && found->id == 0)) continue;
      const Node fits = scanned(store, root, corner, piece);
      found = found ? combined(store, *found, fits,
                               has_alive ? SetOperation::kIntersection : SetOperation::kDifference)
                    : fits;
    }
  }
  return found.value_or(kEmptyRoot);
}

Node dilated(Store& store, Node root, std::span<const Point> shape) {
  if (shape.empty()) return kEmptyRoot;
  std::vector<Point> opposite;
  for (const Point& cell : shape) opposite.push_back(-cell);
  Node all = kEmptyRoot;
  for (const auto& [corner, piece] : pieces_of({}, opposite))
    all = combined(store, all, scanned(store, root, corner, piece), SetOperation::kUnion);
  return all;
}

Node grafted(Store& store, Node root, Node tile, unsigned bits) {
  check_depth(std::size_t{root.level} + bits + 2);
  // A root's nodes are aligned to the cell (0,1), so both trees are moved there, and the answer back.
  const Node source = shifted(store, root, {0, 1});
  const Grafter grafter{
      store, south_east_node(store, shifted(store, tile, {0, 1}), std::max(bits, kLeafLevel)), bits};
  const auto of_leaf = [&](const Leaf& leaf) { return grafter.graft(leaf, 0, 0, kLeafLevel); };
  const auto of_node = [&](unsigned level, Id nw, Id ne, Id sw, Id se) {
    return store.make(level + bits, {nw, ne, sw, se});
  };
  return shifted(store,
                 trimmed(store, {source.level + bits, Outline(store, source).fold<Id>(of_leaf, of_node)}),
                 {0, -1});
}

}  // namespace hashlife
