#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("full grids of every shape match the plain stepper") {
  Random random(7);
  const Universe universe;
  for (int round = 0; round < 120; ++round) {
    const Rule rule = Rule::parse((round % 2 == 0 ? "B3/S23" : random_rule(random, round % 6 == 1)) + ":" +
                                  random_grid(random, round % 5 == 0 ? 130 : 12));
    const Pattern start =
        universe.from_cells(soup(random, rule.grid().area({-4, -9, 20, 20}).grown(round % 2)), rule)
            .with_generation(round % 3);
    const int generations = pick(random, 1, round % 5 == 0 ? 12 : 150);
    INFO(rule.name(), " by ", generations);
    CHECK(start.advance(generations).cells() == plainly(start, generations));
  }
}

TEST_CASE("sides at the ends of the dense stepper's words") {
  Random random(8);
  const Universe universe;
  for (const char* grid : {"T1,1", "T2,1", "K1*,2", "S1", "T61,3", "T62,3", "C63,3", "K124*,3", "T495,3",
                           "T496,3", "P496,3", "T497,3", "T3,65"}) {
    const Rule rule = Rule::parse(std::string("B35/S0236:") + grid);
    const Pattern start = universe.from_cells(soup(random, rule.grid().area({}), 60), rule);
    CHECK_MESSAGE(start.advance(9).cells() == plainly(start, 9), grid);
  }
}

TEST_CASE("soups on the edges and corners of vast grids match the plain stepper") {
  Random random(9);
  const Universe universe;
  for (int round = 0; round < 45; ++round) {
    const Rule rule = Rule::parse((round % 3 != 0 ? "B3/S23" : random_rule(random, round % 2 == 0)) + ":" +
                                  random_grid(random, 2'000'000'000));
    const Rect area = rule.grid().area({0, 0, 50, 50});
    Pattern start = universe.from_cells({}, rule);
    for (const Point& corner : Cells{area.corner(),
                                     {area.right() - 9, area.y},
                                     {0, area.bottom() - 9},
                                     {area.right() - 9, area.bottom() - 9}}) {
      start = start | universe.from_cells(soup(random, {corner.x, corner.y, 9, 9}));
    }
    const int generations = pick(random, 1, round % 3 != 0 ? 120 : 35);
    INFO(rule.name(), " by ", generations);
    CHECK(start.advance(generations).cells() == plainly(start, generations));
  }
}

TEST_CASE("narrow shifted tori that are too long to step as arrays") {
  Random random(10);
  const Universe universe;
  for (const char* grid : {"T7+3,1000000000", "T1000000000,6-2", "T1000000000+5,7", "T9,1000000000-4"}) {
    const Rule rule = Rule::parse(std::string("B3/S234:") + grid);
    const Rect area = rule.grid().area({});
    const Pattern start = universe.from_cells(soup(random, area.overlap({area.x, area.y, 14, 14})), rule);
    CHECK_MESSAGE(start.advance(230).cells() == plainly(start, 230), grid);
  }
}

TEST_CASE("long jumps on grids land exactly") {
  const Universe universe;
  const auto glider_on = [&](const char* grid) {
    return universe.read_text(kGlider, {.grid = Grid::parse(grid)}).pattern;
  };
  // On a square torus a glider is home again after four generations for each cell of the side.
  CHECK(glider_on("T37,37").advance(parse_count("148e20") + 8) == glider_on("T37,37").shifted({2, 2}));
  CHECK(glider_on("T1000000000,1000000000").advance(parse_count("12e9") + 4) ==
        glider_on("T9,9").shifted({1, 1}));
  CHECK(glider_on("T0,10").advance(parse_count("4e12")) ==
        glider_on("T0,10").shifted({parse_count("1e12"), 0}));
  // In the corner of a plane it becomes a block.
  CHECK(glider_on("P1000000000,1000000000").advance(parse_count("1e30")) ==
        universe.filled({499999998, 499999998, 2, 2}));
}

}  // namespace
}  // namespace hashlife::test
