// A field's cells to and from trees.

#include "tree/root.hpp"
#include "wide/wide_field.hpp"

namespace hashlife {
namespace {

// A node of this level is loaded as one patch.
constexpr unsigned kPatchLevel = 6;
constexpr std::uint64_t kWorkOfLeaf = 2048;

// Eight bits as eight bytes, and back.
std::uint64_t spread_bits(std::uint64_t bits) {
  return (((bits * 0x0101010101010101 & 0x8040201008040201) + 0x7f7f7f7f7f7f7f7f) >> 7) & 0x0101010101010101;
}
unsigned gathered_bits(std::uint64_t bytes) { return bytes * 0x0102040810204080 >> 56; }

// Writes a node's cells at (x,y) of an array, and widens `used` to hold them.
void unpack_node(const Store& store, Node node, Coding coding, std::uint8_t* cells, std::int64_t pitch,
                 Spot at, Box& used) {
  if (node.id == 0) return;
  if (node.level > kLeafLevel) {
    const std::int64_t half = std::int64_t{1} << (node.level - 1 - coding.shift);
    const Quad children = store.children(node.level, node.id);
    for (int q = 0; q < 4; ++q)
      unpack_node(store, {node.level - 1, children[q]}, coding, cells, pitch,
                  at + spot_at(q % 2 * half, q / 2 * half), used);
    return;
  }
  const Leaf leaf = store.leaf(node.id);
  unsigned columns = 0;
  unsigned rows = 0;
  for (unsigned y = 0; y < kLeafSide; ++y) {
    columns |= leaf.rows[y];
    rows |= (leaf.rows[y] != 0 ? 1U : 0U) << y;
  }
  const auto first = [&](unsigned bits) { return std::countr_zero(bits) >> coding.shift; };
  const auto last = [&](unsigned bits) { return (31 - std::countl_zero(bits)) >> coding.shift; };
  used = used.joined(Box{first(columns), first(rows), last(columns), last(rows)}.moved(at));
  for (int y = first(rows); y <= last(rows); ++y) {
    std::uint8_t* const row = cells + (y_of(at) + y) * pitch + x_of(at);
    if (coding.shift == 0) {
      const std::array bytes{spread_bits(leaf.rows[y] % 256U), spread_bits(leaf.rows[y] / 256U)};
      std::memcpy(row, bytes.data(), sizeof bytes);
    } else {
      for (int x = first(columns); x <= last(columns); ++x)
        row[x] = static_cast<std::uint8_t>(coding.state(leaf, x, y));
    }
  }
}

}  // namespace

void WideField::load_square(const Store& store, unsigned level, Quad children, std::int64_t x,
                            std::int64_t y) {
  if (children.empty()) return;
  const std::int64_t side = std::int64_t{1} << (level - coding_.shift);
  if (level > kPatchLevel) {
    for (int q = 0; q < 4; ++q)
      load_square(store, level - 1, store.children(level - 1, children[q]), x + q % 2 * side / 2,
                  y + q / 2 * side / 2);
    return;
  }
  const std::size_t first = now_.cells.size();
  now_.cells.resize(first + side * side);
  Box used{side, side, 0, 0};
  for (int q = 0; q < 4; ++q)
    unpack_node(store, {level - 1, children[q]}, coding_, &now_.cells[first], side,
                spot_at(q % 2 * side / 2, q / 2 * side / 2), used);
  now_.list.push_back({{x + used.left, y + used.top, x + used.right, y + used.bottom},
                       first + static_cast<std::size_t>(used.top * side + used.left),
                       static_cast<std::size_t>(side)});
  add_work(8 * kWorkOfLeaf);
}

void WideField::load(const Store& store, unsigned level, Quad children) {
  clear();
  const std::int64_t half = std::int64_t{1} << (level - 1 - coding_.shift);
  load_square(store, level, children, -half, -half);
  // A small pattern then lies in one tile.
  const Box all = hull();
  tiles_left_ = (all.left + all.right) / 2 - (std::int64_t{1} << (tile_shift_ - 1));
  tiles_top_ = (all.top + all.bottom) / 2 - (std::int64_t{1} << (tile_shift_ - 1));
}

unsigned WideField::level() const {
  const Box all = hull();
  const std::uint64_t farthest = std::max({~all.left, ~all.top, all.right, all.bottom, std::int64_t{0}});
  return std::max<unsigned>(kLeastRootLevel, std::bit_width(farthest) + 1 + coding_.shift);
}

void WideField::add_leaves(const Patches::Patch& patch) {
  const unsigned shift = kLeafLevel - coding_.shift;
  const std::int64_t side = coding_.cells_in_leaf_row();
  const Box& box = patch.box;
  for (std::int64_t top = box.top >> shift << shift; top <= box.bottom; top += side) {
    for (std::int64_t left = box.left >> shift << shift; left <= box.right; left += side) {
      const std::int64_t first = std::max(left, box.left);
      const std::int64_t count = std::min(left + side - 1, box.right) + 1 - first;
      Leaf leaf{};
      for (std::int64_t y = std::max(top, box.top); y <= std::min(top + side - 1, box.bottom); ++y) {
        std::array<std::uint8_t, kLeafSide> row{};
        std::memcpy(&row[first - left], now_.at(patch, first, y), count);
        const auto [west, east] = std::bit_cast<std::array<std::uint64_t, 2>>(row);
        if (coding_.shift == 0)
          leaf.rows[y - top] = static_cast<std::uint16_t>(gathered_bits(west) | gathered_bits(east) << 8);
        for (unsigned x = 0; coding_.shift > 0 && west != 0 && x < side; ++x)
          coding_.put(leaf, x, y - top, row[x]);
      }
      if (!leaf.empty()) leaves_.push_back({left >> shift, top >> shift, leaf});
      add_work(kWorkOfLeaf);
    }
  }
}

Id WideField::as_node(unsigned level, const MakeLeaf& make_leaf, const MakeNode& make_node) {
  leaves_.clear();
  for (const Patches::Patch& patch : now_.list) add_leaves(patch);
  const std::int64_t half = std::int64_t{1} << (level - 1 - kLeafLevel);
  // Several patches may have parts of one leaf.
  const auto node_of = [&](const auto& self, unsigned at, std::span<PlacedLeaf> parts) -> Id {
    if (parts.empty()) return 0;
    if (at == kLeafLevel) {
      Leaf leaf{};
      for (const PlacedLeaf& part : parts)
        std::ranges::transform(leaf.rows, part.leaf.rows, leaf.rows.begin(), std::bit_or<std::uint16_t>());
      return make_leaf(leaf);
    }
    const auto bit = [&](std::int64_t place) { return ((place + half) >> (at - 1 - kLeafLevel)) % 2; };
    Quad children{};
    for (int q = 0; q < 4; ++q) {
      const std::size_t others = std::ranges::partition(parts, [&](const PlacedLeaf& part) {
                                   return 2 * bit(part.y) + bit(part.x) == q;
                                 }).size();
      children[q] = self(self, at - 1, parts.first(parts.size() - others));
      parts = parts.last(others);
    }
    return make_node(at, children);
  };
  return node_of(node_of, level, leaves_);
}

}  // namespace hashlife
