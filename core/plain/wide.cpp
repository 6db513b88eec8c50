// Each cell adds its weight to the count of every place that sees it, one row of places at a time.

#include "plain/wide.hpp"

#include <map>
#include <set>

#include "rule/families/larger_than_life.hpp"

namespace hashlife {
namespace {

using CellRows = std::map<BigInt, std::vector<Cell>>;

// The cells in the grid, and round a torus their copies.
CellRows seen_cells(const std::vector<Cell>& cells, const Rule& rule) {
  const Grid& grid = rule.grid();
  const int copies = grid.shape == Grid::Shape::kTorus ? 1 : 0;
  const Rect in_sight = grid.area({}).grown(rule.range());
  CellRows rows;
  for (const Cell& cell : cells) {
    if (!grid.contains(cell.place)) continue;
    for (int down = -copies; down <= copies; ++down) {
      for (int across = -copies; across <= copies; ++across) {
        const Point place = cell.place + Point{grid.width * across, grid.height * down};
        if (copies == 0 || in_sight.contains(place)) rows[place.y].push_back({place, cell.state});
      }
    }
  }
  return rows;
}

// `near` are all the cells that a stretch of row y sees, from west to east.
void step_stretch(std::span<const Cell> near, const BigInt& y, const Rule& rule, bool odd_generation,
                  std::vector<Cell>& next) {
  const LargerThanLife& model = LargerThanLife::of(rule);
  const WideNeighbourhood& around = model.neighbourhood;
  const int reach = around.reach;
  const BigInt left = near.front().place.x - reach;
  const std::size_t length = (near.back().place.x + reach + 1 - left).int64();
  const bool starts_odd = (left - rule.grid().left() + y - rule.grid().top()).is_odd();
  std::vector<std::int64_t> counts(length, around.state_weights[0] == 0 ? 0 : around.empty_count());
  std::vector<std::uint8_t> states(length);
  for (const auto& [place, state] : near) {
    const std::int64_t at = (place.x - left).int64();
    const auto dy = static_cast<int>((place.y - y).int64());
    const std::int64_t weight = around.state_weights[state] - around.state_weights[0];
    if (dy == 0) states[at] = state;
    for (int dx = -reach; dx <= reach; ++dx)
      counts[at - dx] += weight * around.weight(dx, dy, starts_odd != ((at - dx) % 2 == 1));
  }
  for (std::size_t i = 0; i < length; ++i) {
    const auto state = static_cast<std::uint8_t>(model.next_state(states[i], counts[i], odd_generation));
    if (state != 0 && rule.grid().contains({left + i, y})) next.push_back({{left + i, y}, state});
  }
}

}  // namespace

std::vector<Cell> plain_wide_step(const std::vector<Cell>& cells, const Rule& rule, const BigInt& generation,
                                  const std::function<void()>& poll) {
  const auto range = static_cast<int>(rule.range());
  const CellRows rows = seen_cells(cells, rule);
  std::set<BigInt> rows_in_reach;
  for (const auto& row : rows) {
    for (int dy = -range; dy <= range; ++dy) rows_in_reach.insert(row.first + dy);
  }
  std::vector<Cell> next;
  for (const BigInt& y : rows_in_reach) {
    std::vector<Cell> near;
    for (auto row = rows.lower_bound(y - range); row != rows.end() && row->first <= y + range; ++row)
      near.insert(near.end(), row->second.begin(), row->second.end());
    std::ranges::sort(near, [](const Cell& a, const Cell& b) { return a.place.x < b.place.x; });
    for (std::size_t first = 0, end = 1; first < near.size(); ++end) {
      if (end < near.size() && near[end].place.x - near[end - 1].place.x <= 2 * range) continue;
      if (poll) poll();
      step_stretch(std::span(near).subspan(first, end - first), y, rule, generation.is_odd(), next);
      first = end;
    }
  }
  return next;
}

}  // namespace hashlife
