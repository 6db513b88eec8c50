#include "tiles/tiles.hpp"

#include "hashlife/machine.hpp"
#include "hashlife/settle.hpp"
#include "pattern/access.hpp"
#include "support/many_states.hpp"
#include "support/support.hpp"
#include "tiles/trees.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("tiles match the plain stepper in random rules, on random grids, with every kernel") {
  Random random(70);
  for (int round = 0; round < 160; ++round) {
    const std::string kernel = available_kernels()[round % available_kernels().size()];
    const Universe universe({.kernel = kernel, .engine = EngineKind::kTiles});
    const std::string name = round % 5 == 0 ? "B3/S23" : random_rule(random, round % 5 == 1);
    const bool decays = round % 5 == 2 && name[0] == 'B' && !name.ends_with('H') && !name.ends_with('V');
    const Rule rule = Rule::parse(name + (decays ? "/C" + std::to_string(pick(random, 3, 40)) : ""))
                          .on(Grid::parse(round % 3 == 0 ? "" : random_grid(random, 70)));
    const Pattern start =
        universe
            .from_states(state_soup(random, {pick(random, -30, 9), pick(random, -30, 9), 24, 24}, rule), rule)
            .with_generation(pick(random, 0, 1));
    const int generations =
        pick(random, 0, rule.grid().width > 0 && rule.grid().height > 0 && round % 4 == 0 ? 400 : 40);
    INFO(kernel, " ", rule.name(), " by ", generations);
    CHECK(start.advance(generations).state_cells() == plain_states(start, generations));
  }
}

TEST_CASE("tiles take steps of any length, and edits between them") {
  Random random(71);
  const Universe universe({.engine = EngineKind::kHashlife});
  Budget budget(1 << 26);
  const Program life(Rule(), kernels()[0]);
  Tiles tiles(life, budget);
  Pattern expected = universe.from_cells({});
  for (int round = 0; round < 300; ++round) {
    const Pattern edit =
        universe.from_cells(soup(random, {pick(random, -60, 60), pick(random, -60, 60), 5, 5}));
    tiles.toggle(spots_of(edit));
    expected = expected ^ edit;
    const int stride = pick(random, 0, 4);
    const int steps = pick(random, 1, 20);
    for (int step = 0; step < steps; ++step) tiles.step(stride);
    expected = expected.advance(stride * steps);
    REQUIRE(tiles.cells() == spots_of(expected));
    const Rect window{pick(random, -90, 90), pick(random, -90, 90), pick(random, 1, 30), pick(random, 1, 30)};
    CHECK(tiles.is_clear({window.x.int64(), window.y.int64(), window.right().int64() - 1,
                          window.bottom().int64() - 1}) == expected.cropped(window).empty());
    if (round % 10 != 0) continue;
    Pattern ever_alive = expected;
    for (int time = 0; time < steps; ++time) ever_alive = ever_alive | (expected = expected.advance(1));
    CHECK(tiles.envelope(steps, [] { return true; }) == spots_of(ever_alive));
  }
}

TEST_CASE("tiles stay right while they drop the trails of gliders, however far from the origin") {
  for (const BigInt& far : {BigInt(0), parse_count("1e30")}) {
    const Pattern acorn =
        Universe({.engine = EngineKind::kTiles}).parse("bo$3bo$2o2b3o!").shifted({far, -far});
    CHECK(acorn.advance(60'001) == Universe({.engine = EngineKind::kHashlife}).adopt(acorn).advance(60'001));
  }
  const Pattern glider = Universe({.engine = EngineKind::kTiles}).parse(kGlider);
  CHECK(has(refusal([&] { (glider | glider.shifted({parse_count("1e10"), 0})).advance(1); }),
            "2^32 cells wide"));
}

TEST_CASE("settle gives the same on tiles as by jumps") {
  Random random(72);
  const Universe universe;
  // With a block so far away, a pattern is too wide to start on tiles.
  const Pattern block = universe.parse("2o$2o!").shifted({parse_count("1e15"), parse_count("3e14")});
  for (int round = 0; round < 150; ++round) {
    const Pattern start = universe.from_cells(soup(random, {0, 0, pick(random, 3, 9), pick(random, 3, 9)}));
    const std::optional<Settled> near = settle(start);
    const std::optional<Settled> far = settle(start | block);
    CHECK((near && far && near->lifespan == far->lifespan && (near->ash | block) == far->ash));
  }
}

TEST_CASE("a soup burns on tiles and is then jumped") {
  Random random(8);
  const std::vector<Point> cells = soup(random, {0, 0, 800, 800});
  const Universe universe;
  const BigInt count = parse_count("1e12");
  CHECK(universe.from_cells(cells).advance(count) ==
        Universe({.engine = EngineKind::kHashlife}).from_cells(cells).advance(count));
  CHECK(universe.stats().tile_steps > 0);
  CHECK(squares_computed(universe) > 0);
}

TEST_CASE("tiles that began far from a grid's edges know of them on arrival") {
  Random random(29);
  const std::vector<Point> cells = soup(random, {-128, -128, 256, 256});
  for (const char* grid : {"T400,400", "P400,400", "K400*,400"}) {
    const Rule rule = Rule::parse(std::string("B34/S34:") + grid);
    const Universe universe;
    const Pattern jumped = universe.from_cells(cells, rule).advance(1000);
    CHECK(jumped == Universe({.engine = EngineKind::kHashlife}).from_cells(cells, rule).advance(1000));
    CHECK(jumped.bounds() == Rect{-200, -200, 400, 400});
  }
}

TEST_CASE("a square of another rule stays within its tiles") {
  const Pattern solid = Universe().filled({-16, -15, 32, 32});
  const Access access(solid);
  const Rule history = Rule::parse("LifeHistory");
  Tiles tiles(*access.program(history), access.budget());
  load_square(tiles, access.store(), root_of(solid), Coding::of(history));
  CHECK(tiles.cells().size() == 256);
}

}  // namespace
}  // namespace hashlife::test
