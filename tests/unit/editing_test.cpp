#include "hashlife/editing.hpp"

#include <map>

#include "support/support.hpp"

namespace hashlife::test {
namespace {

using StatesByPlace = std::map<Point, unsigned>;

StatesByPlace states_by_place(const Pattern& pattern) {
  StatesByPlace states;
  for (const Cell& cell : pattern.state_cells()) states[cell.place] = cell.state;
  return states;
}

TEST_CASE("edits change the cells that they name, and no others") {
  Random random(41);
  const Universe universe;
  for (int round = 0; round < 48; ++round) {
    const Rule rule = Rule::parse(std::array{"B3/S23", "LifeHistory", "345/2/4"}[round % 3]);
    const Pattern pattern = universe.from_cells(soup(random, {-12, -12, 24, 24}), rule).advance(3);
    const Rect window{pick(random, -15, 5), pick(random, -15, 5), pick(random, 1, 12), pick(random, 1, 12)};
    StatesByPlace rest = states_by_place(pattern);
    std::erase_if(rest, [&](const auto& cell) { return window.contains(cell.first); });
    CHECK(states_by_place(erased(pattern, window)) == rest);

    const Orientation orientation = Orientation::all()[round % 8];
    const Placed moved =
        with_part_moved(pattern, window, orientation, {pick(random, -9, 9), pick(random, -9, 9)});
    StatesByPlace expected = rest;
    for (const Cell& cell : pattern.cropped(window).state_cells()) {
      Point place = Orientation{orientation.swap_axes}(cell.place - window.corner());
      if (orientation.negate_x) place.x = moved.area.width - 1 - place.x;
      if (orientation.negate_y) place.y = moved.area.height - 1 - place.y;
      unsigned& state = expected[place + moved.area.corner()];
      if (state == 0 || rule.is_alive(cell.state)) state = cell.state;
    }
    CHECK(states_by_place(moved.pattern) == expected);

    const auto state = static_cast<unsigned>(pick(random, 0, static_cast<int>(rule.states()) - 1));
    expected = states_by_place(pattern);
    for (int i = 0; i <= 6; ++i) expected[window.corner() + Point{i, -i}] = state;
    std::erase_if(expected, [](const auto& cell) { return cell.second == 0; });
    const Cells path{window.corner(), window.corner() + Point{6, -6}};
    CHECK(states_by_place(drawn(pattern, path, state)) == expected);
  }
}

TEST_CASE("four quarter turns bring any rectangle back") {
  const Universe universe;
  for (int width = 1; width < 6; ++width) {
    const Rect start{-7, 3, width, 3};
    Placed placed{universe.filled(start), start};
    for (int turn = 0; turn < 4; ++turn) {
      placed = with_part_moved(placed.pattern, placed.area, Orientation::all()[1], {});
      CHECK(placed.pattern.bounds() == placed.area);
    }
    CHECK(placed.area == start);
  }
}

TEST_CASE("no edit puts a cell outside a bounded grid") {
  const Universe universe;
  const Pattern empty = universe.from_cells({}, Rule::parse("B3/S23:T8,8"));
  CHECK(drawn(empty, Cells{{-20, 0}, {20, 0}}, 1).bounds() == Rect{-4, 0, 8, 1});
  const Pattern glider = universe.parse(kGlider);
  CHECK(pasted(empty, glider.shifted({50, 50}), {1, 1}).pattern == glider.shifted({1, 1}));
  CHECK(has(refusal([&] { pasted(empty, glider, {2, 1}); }), "outside the grid T8,8"));
}

}  // namespace
}  // namespace hashlife::test
