#include "tree/runs.hpp"

#include "hashlife/error.hpp"
#include "tree/measure.hpp"
#include "tree/root.hpp"

namespace hashlife {
namespace {

struct Placed {
  BigInt x;
  Id id;
};

using NodeBand = Vector<Placed>;

[[gnu::noinline]] void visit_leaves(const Store& store, const NodeBand& band, BigInt y,
                                    const RunVisitor& visit) {
  for (unsigned row = 0; row < kLeafSide; ++row, y += 1) {
    BigInt start;
    std::uint64_t length = 0;
    for (const auto& [left, id] : band) {
      for (unsigned bits = store.leaves()[id].key.rows[row]; bits != 0; bits &= bits + (bits & -bits)) {
        const int first = std::countr_zero(bits);
        BigInt x = left + first;
        if (length > 0 && x != start + length) visit(start, y, std::exchange(length, 0));
        if (length == 0) start = std::move(x);
        length += std::countr_one(bits >> first);
      }
    }
    if (length > 0) visit(start, y, length);
  }
}

[[gnu::noinline]] void visit_states(const Store& store, const NodeBand& band, const BigInt& top,
                                    Coding coding, const StateRunVisitor& visit) {
  const unsigned side = coding.cells_in_leaf_row();
  for (unsigned row = 0; row < side; ++row) {
    const BigInt y = ((top - 1) >> coding.shift) + 1 + row;
    BigInt start;
    std::uint64_t length = 0;
    unsigned run_state = 0;
    for (const auto& [left, id] : band) {
      for (unsigned column = 0; column < side; ++column) {
        const unsigned state = coding.state(store.leaves()[id].key, column, row);
        if (state == 0) continue;
        BigInt x = (left >> coding.shift) + column;
        if (length > 0 && (state != run_state || x != start + length))
          visit(start, y, std::exchange(length, 0), run_state);
        if (length++ == 0) start = std::move(x);
        run_state = state;
      }
    }
    if (length > 0) visit(start, y, length, run_state);
  }
}

[[gnu::noinline]] NodeBand half_of(const Store& store, unsigned level, const NodeBand& band, Quadrant west) {
  const BigInt half = BigInt::power_of_two(level - 1);
  NodeBand parts(store.budget());
  for (const auto& [x, id] : band) {
    const Quad children = store.children(level, id);
    if (children[west] != 0) parts.push_back({x, children[west]});
    if (children[west + 1] != 0) parts.push_back({x + half, children[west + 1]});
  }
  return parts;
}

using BandVisitor = std::function<void(const NodeBand& leaves, const BigInt& y)>;

void visit_band(const Store& store, unsigned level, const NodeBand& band, const BigInt& y,
                const BandVisitor& visit) {
  if (band.empty()) return;
  if (level == kLeafLevel) return visit(band, y);
  visit_band(store, level - 1, half_of(store, level, band, kNW), y, visit);
  visit_band(store, level - 1, half_of(store, level, band, kSW), y + BigInt::power_of_two(level - 1), visit);
}

void for_each_band(const Store& store, Node root, const BandVisitor& visit) {
  const Point corner = root_corner(root.level);
  visit_band(store, root.level, NodeBand(1, {corner.x, root.id}, store.budget()), corner.y, visit);
}

}  // namespace

void for_each_run(const Store& store, Node root, const RunVisitor& visit) {
  for_each_band(store, root,
                [&](const NodeBand& leaves, const BigInt& y) { visit_leaves(store, leaves, y, visit); });
}

void for_each_run(const Store& store, Node root, Coding coding, const StateRunVisitor& visit) {
  if (coding.shift == 0) {
    return for_each_run(
        store, root, [&](const BigInt& x, const BigInt& y, std::uint64_t length) { visit(x, y, length, 1); });
  }
  for_each_band(store, root, [&](const NodeBand& leaves, const BigInt& y) {
    visit_states(store, leaves, y, coding, visit);
  });
}

std::size_t checked_list_size(const BigInt& cells) {
  if (cells <= kMostListedCells) return cells.low_bits();
  throw InputError("too many cells to list one by one: " + with_commas(cells) + ", and the most is " +
                   with_commas(kMostListedCells));
}

std::vector<Point> list_cells(const Store& store, Node root) {
  std::vector<Point> cells;
  cells.reserve(checked_list_size(population(Outline(store, root))));
  for_each_run(store, root, [&](const BigInt& x, const BigInt& y, std::uint64_t length) {
    for (std::uint64_t i = 0; i < length; ++i) cells.push_back({x + i, y});
  });
  return cells;
}

std::vector<Point> first_cells(const Store& store, Node root, std::size_t most) {
  std::vector<Point> cells;
  std::vector<std::pair<Node, Point>> waiting{{root, root_corner(root.level)}};
  while (!waiting.empty() && cells.size() < most) {
    const auto [node, corner] = waiting.back();
    waiting.pop_back();
    if (node.level == kLeafLevel) {
      visit_leaves(store, NodeBand(1, {corner.x, node.id}, store.budget()), corner.y,
                   [&](const BigInt& x, const BigInt& y, std::uint64_t length) {
                     for (std::uint64_t i = 0; i < length && cells.size() < most; ++i)
                       cells.push_back({x + i, y});
                   });
      continue;
    }
    const BigInt half = BigInt::power_of_two(node.level - 1);
    for (std::size_t q = 4; q-- > 0;) {
      const Id child = store.children(node.level, node.id)[q];
      if (child != 0)
        waiting.emplace_back(Node{node.level - 1, child}, corner + Point{half * (q % 2), half * (q / 2)});
    }
  }
  std::ranges::sort(cells);
  return cells;
}

}  // namespace hashlife
