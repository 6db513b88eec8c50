#pragma once

// Gliders by arithmetic alone, to judge the searches by.

#include <map>

#include "base/cells.hpp"
#include "hashlife/settle.hpp"
#include "support/support.hpp"

namespace hashlife::test {

/// `3o$o$bo!` at the origin, flying north-west, mirrored so as to fly along (dx,dy); then moved and advanced.
struct Glider {
  int dx;
  int dy;
  std::int64_t x;
  std::int64_t y;
  std::int64_t age;

  /// In no order.
  std::array<Spot, 5> cells(std::int64_t time) const {
    static constexpr std::array<std::array<std::array<int, 2>, 5>, 4> kPhases{
        {{{{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 2}}},
         {{{1, -1}, {0, 0}, {1, 0}, {0, 1}, {2, 1}}},
         {{{0, -1}, {1, -1}, {0, 0}, {2, 0}, {0, 1}}},
         {{{0, -1}, {1, -1}, {-1, 0}, {0, 0}, {1, 1}}}}};
    const std::int64_t laps = (time + age) >> 2;
    std::array<Spot, 5> spots{};
    for (std::size_t i = 0; i < spots.size(); ++i) {
      const auto [across, down] = kPhases[(time + age) & 3][i];
      spots[i] = spot_at(x + dx * (laps - across), y + dy * (laps - down), 1);
    }
    return spots;
  }
};

using Gliders = std::vector<Glider>;

inline Pattern pattern_of(const Universe& universe, const Gliders& gliders, std::int64_t time = 0) {
  Cells cells;
  for (const Glider& glider : gliders)
    std::ranges::transform(glider.cells(time), std::back_inserter(cells), point_of);
  return universe.from_cells(cells);
}

/// Empty unless the cells are nothing but gliders.
inline Gliders gliders_in(const Spots& cells) {
  for (int pose = 0; pose < 16 && !cells.empty(); ++pose) {
    Glider glider{pose % 2 * 2 - 1, pose / 2 % 2 * 2 - 1, 0, 0, pose / 4};
    const Spot by = cells[0] - std::ranges::min(glider.cells(0));
    glider.x = x_of(by);
    glider.y = y_of(by);
    const std::array own = glider.cells(0);
    if (!std::ranges::all_of(own, [&](Spot cell) { return std::ranges::binary_search(cells, cell); }))
      continue;
    Spots rest = cells;
    for (const Spot cell : own) std::erase(rest, cell);
    Gliders found = gliders_in(rest);
    if (found.empty() && !rest.empty()) continue;  // two that touch can look like a third
    found.insert(found.begin(), glider);
    return found;
  }
  return {};
}

/// The same for all orientations, places and times: a hash of the cells when the free gliders would be
/// closest together.
inline std::uint64_t flight_key(const Gliders& gliders) {
  std::vector<Spot> middles;  // 20 times over
  for (const Glider& glider : gliders) {
    middles.push_back(0);
    for (int time = 0; time < 4; ++time) {
      for (const Spot cell : glider.cells(time)) middles.back() += place_of(cell);
    }
  }
  std::int64_t closing = 0;
  std::int64_t speed = 0;
  for (std::size_t i = 0; i < gliders.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      const std::int64_t across = gliders[i].dx - gliders[j].dx;
      const std::int64_t down = gliders[i].dy - gliders[j].dy;
      closing -= x_of(middles[i] - middles[j]) * across + y_of(middles[i] - middles[j]) * down;
      speed += 5 * (across * across + down * down);
    }
  }
  const std::int64_t time = speed == 0 ? 0 : closing / speed - (closing % speed < 0 ? 1 : 0);
  std::vector<std::array<std::int64_t, 2>> places;
  std::array<std::int64_t, 2> sum{};
  for (const Glider& glider : gliders) {
    // The direction tells gliders apart where they overlap.
    for (const Spot cell : glider.cells(time))
      places.push_back({4 * x_of(cell) + glider.dx, 4 * y_of(cell) + glider.dy});
  }
  for (const auto& [x, y] : places) sum = {sum[0] + x, sum[1] + y};
  const auto scatter = [](std::int64_t a, std::int64_t b) { return mix(mix(a, b), mix(b, a)); };
  std::array<std::uint64_t, 8> turns{};
  for (const auto& [x, y] : places) {
    const std::int64_t a = x * std::ssize(places) - sum[0];
    const std::int64_t b = y * std::ssize(places) - sum[1];
    turns = {turns[0] + scatter(a, b),   turns[1] + scatter(-a, b), turns[2] + scatter(a, -b),
             turns[3] + scatter(-a, -b), turns[4] + scatter(b, a),  turns[5] + scatter(-b, a),
             turns[6] + scatter(b, -a),  turns[7] + scatter(-b, -a)};
  }
  return std::ranges::min(turns);
}

}  // namespace hashlife::test
