// A leaf is 2x2 blocks of 8x8 cells and a tile is 3x3, so patterns cross a block at a time. Leaves have a
// corner at (0,1) (see tree/root.hpp), and so every origin has.

#include "tiles/trees.hpp"

#include "tree/root.hpp"

namespace hashlife {
namespace {

// Such a leaf is 8 or 4 cells wide, so it lies in one tile.
void load_states(Tiles& tiles, const Leaf& leaf, Coding coding, std::int64_t left, std::int64_t top) {
  const Tiles::Place place{Tiles::tile_at(left), Tiles::tile_at(top)};
  TileRows* const planes = tiles.rows(tiles.find_or_add(place));
  left -= std::int64_t{place.x} * Tiles::kSide;
  top -= std::int64_t{place.y} * Tiles::kSide;
  for (unsigned y = 0; y < coding.cells_in_leaf_row(); ++y) {
    for (unsigned x = 0; x < coding.cells_in_leaf_row(); ++x) {
      // A square that is sampled from the store may be of another rule, with states that this one lacks.
      unsigned state = coding.state(leaf, x, y) % (1U << tiles.planes());
      for (unsigned plane = 0; state != 0; state /= 2, ++plane)
        planes[plane].rows[top + y] |= state % 2 << (left + x);
    }
  }
}

void load_node(Tiles& tiles, const Store& store, Node node, Coding coding, std::int64_t x, std::int64_t y) {
  if (node.id == 0) return;
  if (node.level > kLeafLevel) {
    store.budget().tick();
    const std::int64_t half = std::int64_t{1} << (node.level - 1 - coding.shift);
    const Quad children = store.children(node.level, node.id);
    for (int q = 0; q < 4; ++q)
      load_node(tiles, store, {node.level - 1, children[q]}, coding, x + q % 2 * half, y + q / 2 * half);
    return;
  }
  const Leaf leaf = store.leaf(node.id);
  if (coding.shift > 0) return load_states(tiles, leaf, coding, x, y);
  for (int q = 0; q < 4; ++q) {
    std::array<std::uint8_t, 8> block{};
    for (int row = 0; row < 8; ++row) block[row] = leaf.rows[q / 2 * 8 + row] >> (q % 2 * 8);
    if (std::bit_cast<std::uint64_t>(block) == 0) continue;
    const std::int64_t left = x + q % 2 * 8;
    const std::int64_t top = y + q / 2 * 8;
    const Tiles::Place place{Tiles::tile_at(left), Tiles::tile_at(top)};
    std::uint32_t* const rows =
        &tiles.rows(tiles.find_or_add(place))->rows[top - std::int64_t{place.y} * Tiles::kSide];
    for (int row = 0; row < 8; ++row)
      rows[row] |= std::uint32_t{block[row]} << (left - std::int64_t{place.x} * Tiles::kSide);
  }
}

struct PlacedBlock {
  std::uint32_t x;  // in blocks, from the corner of the root
  std::uint32_t y;
  std::array<std::uint8_t, 8> rows;
};

// The node of this level that holds all of `blocks`, which it reorders.
Id node_of_blocks(Store& store, unsigned level, std::span<PlacedBlock> blocks) {
  if (blocks.empty()) return 0;
  if (level == kLeafLevel) {
    Leaf leaf{};
    for (const PlacedBlock& block : blocks) {
      for (unsigned row = 0; row < 8; ++row)
        leaf.rows[block.y % 2 * 8 + row] |= block.rows[row] << (block.x % 2 * 8);
    }
    return store.make(leaf);
  }
  const auto halves = [&](std::span<PlacedBlock> all, std::uint32_t PlacedBlock::* axis) {
    const auto second = std::ranges::partition(
        all, [&](const PlacedBlock& block) { return (block.*axis >> (level - 4)) % 2 == 0; });
    return std::array{all.first(all.size() - second.size()), all.last(second.size())};
  };
  Quad children{};
  std::size_t q = 0;
  for (const std::span<PlacedBlock> band : halves(blocks, &PlacedBlock::y)) {
    for (const std::span<PlacedBlock> part : halves(band, &PlacedBlock::x))
      children[q++] = node_of_blocks(store, level - 1, part);
  }
  return store.make(level, children);
}

Node tree_of_plane(const Tiles& tiles, std::size_t plane, Store& store) {
  Vector<PlacedBlock> blocks(store.budget());
  std::uint64_t farthest = 0;
  for (Id tile = 1; tile < tiles.end(); ++tile) {
    const TileRows& cells = tiles.rows(tile)[plane];
    for (int part = 0; part < 9 && !cells.empty(); ++part) {
      const std::int64_t x = std::int64_t{tiles.place(tile).x} * 3 + part % 3;
      const std::int64_t y = std::int64_t{tiles.place(tile).y} * 3 + part / 3;
      PlacedBlock block{static_cast<std::uint32_t>(x), static_cast<std::uint32_t>(y), {}};
      for (int row = 0; row < 8; ++row) block.rows[row] = cells.rows[part / 3 * 8 + row] >> (part % 3 * 8);
      if (std::bit_cast<std::uint64_t>(block.rows) == 0) continue;
      blocks.push_back(block);
      farthest |= (x < 0 ? ~x : x) | (y < 0 ? ~y : y);
    }
  }
  const unsigned level = std::max<unsigned>(kLeastRootLevel, std::bit_width(farthest) + 4);
  for (PlacedBlock& block : blocks) {
    block.x += 1U << (level - 4);
    block.y += 1U << (level - 4);
  }
  return trimmed(store, {level, node_of_blocks(store, level, blocks)});
}

}  // namespace

void load_square(Tiles& tiles, const Store& store, Node square, Coding coding) {
  const std::int64_t half = std::int64_t{1} << (square.level - 1 - coding.shift);
  load_node(tiles, store, square, coding, -half, -half);
  for (Id tile = tiles.end(); tile-- > 1;) tiles.touch(tile);
}

void load_tiles(Tiles& tiles, Store& store, Node root, Coding coding, const Point& origin) {
  load_square(tiles, store, origin == Point{0, 1} ? root : coding.shifted(store, root, Point{0, 1} - origin),
              coding);
}

Node tree_of_tiles(const Tiles& tiles, Store& store, Coding coding, const Point& origin) {
  std::vector<Node> planes(tiles.planes());
  for (unsigned plane = 0; plane < planes.size(); ++plane) planes[plane] = tree_of_plane(tiles, plane, store);
  const Node root = coding.from_planes(store, planes);
  return origin == Point{0, 1} ? root : coding.shifted(store, root, origin - Point{0, 1});
}

}  // namespace hashlife
