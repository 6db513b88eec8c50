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

using Band = Vector<Placed>;

[[gnu::noinline]] void visit_leaves(const Store& store, const Band& band, BigInt y, const RunVisitor& visit) {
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

[[gnu::noinline]] Band half_of(const Store& store, unsigned level, const Band& band, Quadrant west) {
  const BigInt half = BigInt::power_of_two(level - 1);
  Band parts(store.budget());
  for (const auto& [x, id] : band) {
    const Quad children = store.children(level, id);
    if (children[west] != 0) parts.push_back({x, children[west]});
    if (children[west + 1] != 0) parts.push_back({x + half, children[west + 1]});
  }
  return parts;
}

void visit_band(const Store& store, unsigned level, const Band& band, const BigInt& y,
                const RunVisitor& visit) {
  if (band.empty()) return;
  if (level == kLeafLevel) {
    visit_leaves(store, band, y, visit);
    return;
  }
  visit_band(store, level - 1, half_of(store, level, band, kNW), y, visit);
  visit_band(store, level - 1, half_of(store, level, band, kSW), y + BigInt::power_of_two(level - 1), visit);
}

}  // namespace

void for_each_run(const Store& store, Node root, const RunVisitor& visit) {
  const Point corner = root_corner(root.level);
  visit_band(store, root.level, Band(1, {corner.x, root.id}, store.budget()), corner.y, visit);
}

std::vector<Point> list_cells(const Store& store, Node root) {
  const BigInt count = population(Outline(store, root));
  if (count > kMostListedCells) {
    throw InputError("too many cells to list one by one: " + with_commas(count) + ", and the most is " +
                     with_commas(kMostListedCells));
  }
  std::vector<Point> cells;
  cells.reserve(count.low_bits());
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
      visit_leaves(store, Band(1, {corner.x, node.id}, store.budget()), corner.y,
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
