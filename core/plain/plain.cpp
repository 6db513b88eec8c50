#include "plain/plain.hpp"

#include <map>
#include <set>

#include "plain/wide.hpp"
#include "rule/ghosts.hpp"

namespace hashlife {
namespace {

// The x of each cell, by y.
using Rows = std::map<BigInt, std::vector<BigInt>>;

// For each place in row y that has a cell in its 3x3 block, that block, as an index into the rule's table.
std::map<BigInt, unsigned> blocks_in_row(const Rows& rows, const BigInt& y) {
  std::map<BigInt, unsigned> blocks;
  for (int dy = -1; dy <= 1; ++dy) {
    const auto row = rows.find(y + dy);
    if (row == rows.end()) continue;
    for (const BigInt& x : row->second) {
      // The cell at x is the neighbour (dx,dy) of the place x - dx. The centre is bit 4, and NW bit 8.
      for (int dx = -1; dx <= 1; ++dx) blocks[x - dx] |= 1U << (4 - dx - 3 * dy);
    }
  }
  return blocks;
}

}  // namespace

std::vector<Point> plain_step(const std::vector<Point>& cells, const Rule& rule, const BigInt& generation) {
  std::vector<Point> next;
  if (rule.is_wide()) {
    std::vector<Cell> live;
    std::ranges::transform(cells, std::back_inserter(live), [](const Point& place) { return Cell{place}; });
    std::ranges::transform(plain_wide_step(live, rule, generation), std::back_inserter(next), &Cell::place);
    return next;
  }
  const Grid& grid = rule.grid();
  std::vector<Point> inside;
  std::ranges::copy_if(cells, std::back_inserter(inside),
                       [&](const Point& cell) { return grid.contains(cell); });

  Rows rows;
  for (const Point& cell : inside) rows[cell.y].push_back(cell.x);
  for (const Point& ghost : ghost_cells(grid, inside)) rows[ghost.y].push_back(ghost.x);

  std::set<BigInt> rows_in_reach;
  for (const auto& row : rows) rows_in_reach.insert({row.first - 1, row.first, row.first + 1});

  const unsigned background = rule.background(generation) ? 511 : 0;
  const bool next_background = rule.background(generation + 1);
  for (const BigInt& y : rows_in_reach) {
    for (const auto& [x, block] : blocks_in_row(rows, y)) {
      const bool alive = rule.table()[block ^ background];
      if (alive != next_background && grid.contains({x, y})) next.push_back({x, y});
    }
  }
  return next;
}

std::vector<Cell> plain_step_states(const std::vector<Cell>& cells, const Rule& rule,
                                    const BigInt& generation, const std::function<void()>& poll) {
  if (rule.is_wide()) return plain_wide_step(cells, rule, generation, poll);
  std::vector<Cell> next;
  if (!rule.many_states()) {
    std::vector<Point> live;
    std::ranges::transform(cells, std::back_inserter(live), &Cell::place);
    for (Point& place : plain_step(live, rule, generation)) next.push_back({std::move(place), 1});
    return next;
  }
  const Grid& grid = rule.grid();
  std::vector<Cell> seen;
  std::ranges::copy_if(cells, std::back_inserter(seen),
                       [&](const Cell& cell) { return grid.contains(cell.place); });
  std::ranges::move(ghost_cells(grid, seen), std::back_inserter(seen));

  std::map<Point, Rule::Block> blocks;
  for (const Cell& cell : seen) {
    for (int i = 0; i < 9; ++i) blocks[cell.place - Point{i % 3 - 1, i / 3 - 1}][i] = cell.state;
  }
  std::map<Rule::Block, std::uint8_t> answers;  // a long table is slow to search
  for (const auto& [place, block] : blocks) {
    const auto [answer, is_new] = answers.try_emplace(block);
    if (is_new) answer->second = static_cast<std::uint8_t>(rule.next(block, generation));
    if (answer->second != 0 && grid.contains(place)) next.push_back({place, answer->second});
  }
  return next;
}

}  // namespace hashlife
