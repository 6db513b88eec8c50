#include "hashlife/editing.hpp"

#include <map>

#include "hashlife/find.hpp"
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
  const Pattern empty = universe.from_cells({}, Rule::parse("B3/S23:K8*,8"));
  CHECK(drawn(empty, Cells{{-20, 0}, {20, 0}}, 1).bounds() == Rect{-4, 0, 8, 1});
  const Pattern glider = universe.parse(kGlider);
  CHECK(pasted(empty, glider.shifted({50, 50}), {1, 1}).pattern == glider.shifted({1, 1}));
  CHECK(has(refusal([&] { pasted(empty, glider, {2, 1}); }), "outside the grid K8*,8"));
}

TEST_CASE("lifted cells leave the rest as it was, and go round a torus as a glider does") {
  Random random(44);
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  for (const std::string grid : {"infinite", "T8,9", "T9,0", "T0,8", "T12+5,8", "T9,11-3"}) {
    INFO(grid);
    const Rule rule = Rule::parse("B3/S23").on(Grid::parse(grid));
    const Pattern rest = universe.from_cells(soup(random, {-4, -4, 8, 8}), rule);
    Lifted cells = Lifted::over(rest, Clip::of(glider), {0, 0});
    Pattern flown = glider.with_rule(rule);
    for (int step = 1; step <= 30; ++step) {
      cells = cells.carried({}, {1, 1});
      flown = flown.advance(4);
      CHECK(cells.put_down() == (rest | flown));
      CHECK(pasted(rest, glider, {step, step}).pattern == (rest | flown));
      CHECK(at_origin(off_its_grid(flown)) == glider);
      Pattern dotted = rest;
      for (const Point& cell : glider.shifted({step, step}).cells()) dotted = drawn(dotted, Cells{cell}, 1);
      CHECK(dotted == (rest | flown));
    }
  }
  const Pattern torus = universe.from_cells({}, Rule::parse("B3/S23:T8,8"));
  CHECK(has(refusal([&] { pasted(torus, universe.parse("9o!"), {0, 0}); }), "9 by 1, and do not fit"));
}

TEST_CASE("a clip keeps its margins as it turns") {
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  const Rect box{-1, -2, 9, 6};
  for (const Orientation orientation : Orientation::all()) {
    const Lifted expected = Lifted::from(glider, box).carried(orientation, {});
    const Lifted cells =
        Lifted::over(expected.rest, Clip{glider, box}.turned(orientation), expected.area.corner());
    CHECK(cells.area == expected.area);
    CHECK(cells.part == expected.part);
  }
}

TEST_CASE("a turned pattern stays on its grid, and evolves as it did unless there is a warning") {
  Random random(42);
  const Universe universe;
  int warnings = 0;
  for (const std::string grid : {"P4,4", "P7,10", "T8,5", "T8,0", "T9+2,6", "T8,7-3", "K8*,7", "K6,9*",
                                 "K8*+1,6", "K7,6*+1", "C8,7", "S8", "S7"}) {
    const Rule rule = Rule::parse("B3/S23:" + grid);
    const Pattern pattern = universe.from_cells(soup(random, rule.grid().area({0, 0, 6, 6}), 50), rule);
    for (const Orientation orientation : Orientation::all()) {
      INFO(grid, " ", name_of(orientation));
      const Pattern image = turned(pattern, orientation);
      CHECK(image.cropped(image.rule().grid().area({-9, -9, 19, 19})).population() == pattern.population());
      CHECK(present(find_move(pattern, image, UpTo::kSymmetry))(pattern) == image);
      if (!turn_warning(rule, orientation).empty()) {
        ++warnings;
        continue;
      }
      CHECK(image.advance(5) == turned(pattern.advance(5), orientation));
    }
  }
  CHECK(warnings == 4 * 4);
}

TEST_CASE("a shift goes round a torus, and off no other grid") {
  Random random(43);
  const Universe universe;
  for (const std::string grid : {"T8,5", "T8,0", "T0,7", "T9+8,6", "T8,7-6", "T9-8,6", "T8,7+6"}) {
    const Rule rule = Rule::parse("B3/S23:" + grid);
    const Pattern pattern = universe.from_cells(soup(random, rule.grid().area({0, 0, 6, 6})), rule);
    for (int round = 0; round < 10; ++round) {
      const Point by{pick(random, -99, 99), pick(random, -99, 99)};
      CHECK(moved(pattern, by).advance(3) == moved(pattern.advance(3), by));
      CHECK(moved(moved(pattern, by), -by) == pattern);
    }
  }
  CHECK(has(refusal([&] { moved(universe.parse("[[0,1],[1,1]]"), {1, 0}); }), "off the grid P2,2"));
}

TEST_CASE("moves keep the directions of triangles, or are refused") {
  const Universe universe;
  const std::string text = "#CXRLE Pos=1,0\nx = 5, y = 5, rule = R1,C2,S2-4,B4,NL\n5o$5o$2o2bo$2b2o$b4o!";
  const Pattern pattern = universe.parse(text);
  const Pattern far = moved(pattern, {31, -7});
  const Orientation over{.negate_y = true};
  std::vector<Pattern> images{at_origin(far), centred(far), pasted(pattern.cropped({}), far, {4, 4}).pattern,
                              with_part_moved(pattern, {1, 0, 5, 5}, over, {}).pattern};
  for (const char* grid : {"infinite", "T40,40", "T42,40", "P41,42"}) {
    const Pattern placed = universe.read_text(text, {.grid = Grid::parse(grid)}).pattern;
    images.push_back(turned(placed, {.negate_x = true}));
    images.push_back(turned(placed, over));
    CHECK(turn_warning(placed.rule(), over).empty());
  }
  for (const Pattern& image : images) CHECK(image.advance(4).population() == 13);
  CHECK(has(refusal([&] { moved(pattern, {1, 0}); }), "must be even"));
  CHECK(has(refusal([&] { turned(pattern, {.swap_axes = true}); }), "triangles"));
  CHECK(!find_move(pattern, pattern.shifted({1, 0}), UpTo::kShift));
}

TEST_CASE("matches reach across the edges of a torus") {
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  const Pattern torus = glider.with_rule(Rule::parse("B3/S23:T10+3,8"));
  for (int step = 0; step < 12; ++step) {
    const Pattern there = moved(torus, {step, step});
    const Found found = find(there, glider);
    CHECK(found.count == 1);
    CHECK(replace(there, found, glider, glider.advance(1)) == there.advance(1));
  }
  // A row of three, whose ends only look isolated.
  CHECK(find(moved(universe.parse("3o!").with_rule(torus.rule()), {4, 0}), universe.parse("o!")).count == 0);
  CHECK(has(refusal([&] { find(glider.with_rule(Rule::parse("B3/S23:K6*,6")), glider); }), "twisted"));
}

}  // namespace
}  // namespace hashlife::test
