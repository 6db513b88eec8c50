#include "hashlife/algebra.hpp"

#include <map>

#include "hashlife/rewind.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

Pattern scattered_cells(const Universe& universe, Random& random, int side, int percent) {
  return universe.from_cells(
      soup(random, {pick(random, -50, 50), pick(random, -50, 50), side, side}, percent));
}

TEST_CASE("convolutions and matches are what loops over the cells give") {
  Random random(5);
  const Universe universe;
  for (int i = 0; i < 30; ++i) {
    const Pattern a = scattered_cells(universe, random, 36, 40);
    const Pattern b = scattered_cells(universe, random, i % 2 == 0 ? 2 : 20, i % 2 == 0 ? 70 : 1);
    std::map<Point, int> sums;
    for (const Point& step : b.cells()) {
      for (const Point& cell : a.cells()) ++sums[cell + step];
    }
    Cells any;
    Cells odd;
    for (const auto& [cell, count] : sums) {
      any.push_back(cell);
      if (count % 2 == 1) odd.push_back(cell);
    }
    CHECK(convolve(a, b).cells() == any);
    CHECK(convolve(b, a, true).cells() == odd);
    if (b.empty()) continue;
    const Pattern dead = b.shifted({2, 1}) - b;
    Cells places;
    for (const Point& cell : a.cells()) {
      const Point shift = cell - b.cells()[0];
      const auto is_alive = [&](const Point& own) { return a.alive(own + shift); };
      if (std::ranges::all_of(b.cells(), is_alive) && std::ranges::none_of(dead.cells(), is_alive))
        places.push_back(shift);
    }
    CHECK(match(a, b, dead).cells() == places);
  }
}

TEST_CASE("the algebra works on patterns with too many cells to list") {
  const Universe universe;
  const BigInt vast = parse_count("1e20");
  const Pattern square = convolve(universe.filled({3, 0, vast, 1}), universe.filled({0, -5, 1, vast}));
  CHECK(square == universe.filled({3, -5, vast, vast}));
  CHECK(match(square, universe.filled({0, 0, vast - 1, vast}), universe.parse("!")).cells() ==
        Cells{{3, -5}, {4, -5}});
  CHECK(is_subset(universe.parse(kGlider).shifted({99, 99}), square));
  CHECK(!is_subset(universe.parse(kGlider), square));
  const Pattern ship = universe.parse(kGlider).shifted({-9, 0});
  CHECK(component_containing(square | ship, universe.filled({-7, 2, 1, 1}),
                             universe.filled({-1, -1, 3, 3})) == ship);
}

TEST_CASE("components follow the halo") {
  const Universe universe;
  const Pattern cells = universe.parse("2ob2o$2ob2o$5bo!");
  CHECK(components(cells, universe.filled({-1, -1, 3, 3})).size() == 2);
  CHECK(components(cells, universe.filled({-2, -2, 5, 5})) == std::vector{cells});
  CHECK(components(cells, universe.parse("bo$o!")).size() == 3);
  CHECK(components(cells, universe.parse("!")).size() == 9);
}

TEST_CASE("octodigest and wechsler ignore position and orientation, and nothing else") {
  const Universe universe;
  const Pattern shape = universe.parse(kRPentomino);
  for (const Orientation orientation : Orientation::all()) {
    CHECK(octodigest(shape.oriented(orientation).shifted({40, -3})) == octodigest(shape));
    CHECK(wechsler(universe.parse("xs7_178c").oriented(orientation)) == "178c");
  }
  CHECK(octodigest(shape.advance(1)) != octodigest(shape));
}

TEST_CASE("a History mark takes nothing from a pattern of any rule") {
  const Universe universe;
  const Pattern cell = universe.parse("o!");
  const Pattern mark = universe.parse("x = 1, y = 1, rule = LifeHistory\nB!");
  CHECK(cell - mark == cell);
  CHECK((cell & mark).empty());
  CHECK((cell ^ mark) == cell);
  CHECK(cell.with_rule(Rule::parse("345/2/4")) - mark == cell);
}

TEST_CASE("rewinding undoes advancing, unless the objects would have met") {
  const Universe universe;
  Pattern objects = universe.parse("!");
  int row = 0;
  for (const char* code :
       {"xq4_153", "xq4_6frc", "xp15_4r4z4r4", "xp30_w33z8kqrqk8zzzx33", "xs6_39c", "xp2_318c"})
    objects = objects | universe.parse(code).shifted({0, 300 * row++});
  for (const int generations : {1, 2, 7, 23}) {
    const std::optional<Pattern> earlier = rewind(objects.advance(30 + generations), generations);
    CHECK((earlier && *earlier == objects.advance(30) && earlier->generation() == 30));
  }
  const BigInt vast = parse_count("1e30");
  const Pattern synthesis = universe.parse("o$b2o$2o3$7b3o$7bo$8bo!");
  CHECK(rewind(synthesis, vast).value_or(objects).advance(vast) == synthesis);
  CHECK(!rewind(universe.parse("8bo$9bo$7b3o$bo$2bo3bo$3ob2o$5b2o!"), 100));
  const Pattern round = universe.parse(kGlider).with_rule(Rule::parse("B3/S23:T10,10"));
  CHECK(rewind(round, 3) == round.advance(37));
  CHECK(has(refusal([&] { rewind(universe.parse(kRPentomino), 1); }), "periodic"));
}

TEST_CASE("a stream has its gaps") {
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  const std::vector<BigInt> gaps{-3, 90, 14, parse_count("1e20"), 101};
  const Pattern stream = ship_stream(glider, gaps);
  CHECK(is_subset(glider, stream.advance(101)));
  CHECK(stream_gaps(stream, glider) == gaps);
  CHECK(has(refusal([&] { ship_stream(glider, std::vector<BigInt>{0, 13}); }), "too close"));
  CHECK(has(refusal([&] { stream_gaps(stream.shifted({1, 0}), glider); }), "lane"));
  CHECK(has(refusal([&] { ship_stream(universe.parse("3o!"), gaps); }), "spaceship"));
}

}  // namespace
}  // namespace hashlife::test
