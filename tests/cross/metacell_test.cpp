#include "hashlife/period.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

Universe slow_light() { return Universe({.engine = EngineKind::kMetacell}); }

Pattern by_hashlife(const Pattern& start, const BigInt& generations) {
  return Universe({.threads = 1, .engine = EngineKind::kHashlife}).adopt(start).advance(generations);
}

Pattern array_of(const Pattern& tile, const Cells& places, int side) {
  Pattern all = tile.cropped({});
  for (const Point& place : places) all = all | tile.shifted({place.x * side, place.y * side});
  return all;
}

// Tiles of 128 cells and period 690: a shuttle of period 46, and a gun whose gliders the next tile eats.
struct GunArray {
  explicit GunArray(const Universe& universe, int across = 7) {
    const Pattern gun = at_origin(classic(universe, "guns/gosper-gun")).shifted({80, 90});
    const Pattern shuttle =
        universe.parse("17b2o$2o15bobo7b2o$2o17bo7b2o$17b3o4$17b3o$2o17bo$2o15bobo$17b2o!");
    Pattern eater = universe.parse("2o$obo$2bo$2b2o!").shifted({145, 150});
    while (by_hashlife(gun | eater, 600) != by_hashlife(gun | eater, 630)) {
      eater = eater.shifted({1, 0});
      REQUIRE(present(eater.bounds()).x < 180);
    }
    Random random(3);
    const Cells guns = soup(random, {0, 0, across, across}, 85);
    eaters = array_of(eater, soup(random, {0, 0, across, across}, 100), 128);
    whole = array_of(gun | shuttle.shifted({10, 60}), guns, 128) | *eaters;
  }

  std::optional<Pattern> eaters;
  std::optional<Pattern> whole;
};

TEST_CASE("metacells: a machine's lattice is found wherever it stands, and any count is exact") {
  for (const Point& shift : {Point{}, Point{37, -90}, Point{BigInt::power_of_two(70) + 5, 3}}) {
    const Universe universe = slow_light();
    Pattern now = present(GunArray(universe).whole).shifted(shift);
    for (const int generations : {2000, 1, 689, 690, 30'003}) {
      const Pattern later = now.advance(generations);
      REQUIRE(later == by_hashlife(now, generations));
      now = later;
    }
    const Stats stats = universe.stats();
    CHECK(stats.metacell_side == 128);
    CHECK(stats.metacell_period == 690);
    CHECK(stats.metacell_leaps > 0);
    CHECK(now.advance(BigInt::power_of_two(80)) == by_hashlife(now, BigInt::power_of_two(80) % 690));
  }
}

TEST_CASE("metacells: the plain stepper agrees") {
  const Universe universe = slow_light();
  const Pattern start = present(GunArray(universe, 3).whole);
  CHECK(start.advance(701).cells() == plainly(start, 701));
  CHECK(universe.stats().metacell_leaps > 0);
}

TEST_CASE("metacells: a machine that is struck, or that leaks, goes on under Hashlife") {
  Random random(4);
  for (int round = 0; round < 6; ++round) {
    const Universe universe = slow_light();
    const GunArray guns(universe);
    const Pattern sound = present(guns.whole).advance(690 * 4);
    REQUIRE(universe.stats().metacell_leaps > 0);
    const Pattern damaged =
        round == 0
            ? sound - present(guns.eaters).cropped({0, 7 * 128, 1000, 128})
            : sound | universe.parse(kGlider).shifted({pick(random, -200, 500), pick(random, -300, -100)});
    CHECK(damaged.advance(4001) == by_hashlife(damaged, 4001));
    CHECK(universe.stats().metacell_failures > 0);
  }
}

TEST_CASE("metacells: what was proved before a late failure is kept") {
  Random random(6);
  for (int round = 0; round < 4; ++round) {
    const Universe universe = slow_light();
    const Pattern machine = glider_lattice(universe, 12).advance(128);
    REQUIRE(universe.stats().metacell_side == 32);
    const int distance = 32 * pick(random, 600, 900);
    // A very long canoe, across the gliders' path. Once struck, it burns at the speed of light.
    Cells canoe{{599, -601}, {600, -601}, {-601, 599}, {-601, 600}};
    for (int x = -600; x <= 600; ++x) canoe.push_back({x, -x});
    const Pattern wall = universe.from_cells(canoe).shifted({distance + pick(random, 0, 31), distance});
    const int generations = 4 * distance + pick(random, 1000, 3000);
    CHECK((machine | wall).advance(generations) == by_hashlife(machine | wall, generations));
    CHECK(universe.stats().metacell_leaps > 1);
    CHECK(universe.stats().metacell_failures > 0);
  }
}

TEST_CASE("metacells: arrays of oscillators in other rules, strobing and wide ones too") {
  Random random(8);
  for (const char* name : {"B36/S23", "B2-a/S12", "B2/S34H", "B017/S1", "R2,C2,S6-9,B7-8,NM"}) {
    const Universe hashing({.threads = 1, .engine = EngineKind::kHashlife});
    std::optional<Period> period;
    for (int tries = 0; !period || period->period < 2 || period->displacement != Point{}; ++tries) {
      REQUIRE(tries < 1000);
      period = find_period(hashing.from_cells(soup(random, {0, 0, 4, 4}, 55), Rule::parse(name)), 16);
    }
    const Universe universe = slow_light();
    const Pattern start = universe.adopt(array_of(period->first, soup(random, {-4, -4, 9, 9}, 80), 64))
                              .shifted({pick(random, 0, 63), pick(random, 0, 63)});
    CAPTURE(name);
    const Pattern odd = start.advance(301);
    CHECK(odd.cells() == plainly(start, 301));
    CHECK(odd.advance(100'000) == by_hashlife(start, 100'301));
    CHECK(universe.stats().metacell_leaps > 0);
  }
}

TEST_CASE("metacells: other patterns run as under Hashlife, and many states are refused") {
  const Universe universe = slow_light();
  CHECK(universe.parse(kRPentomino).advance(1103).population() == 116);
  const Pattern torus = universe.parse(kRPentomino).with_rule(Rule::parse("B3/S23:T50,40"));
  CHECK(torus.advance(300).cells() == plainly(torus, 300));
  CHECK(has(refusal([&] { universe.parse(kGlider).with_rule(Rule::parse("345/2/4")).advance(1); }),
            "two states"));
}

TEST_CASE("metacells: Golly's metapixel patterns, shifted and from any generation" * needs_golly()) {
  for (const auto& [file, periods, start] :
       {std::tuple("metapixel-galaxy.mc.gz", 1000, 0), std::tuple("metapixel-p216-gun.mc.gz", 40, 9001)}) {
    const Universe universe = slow_light();
    const Pattern loaded = universe.load(golly_patterns() / "HashLife" / file).shifted({700, -333});
    const Pattern machine = universe.adopt(by_hashlife(loaded, start)).with_generation(0);
    CHECK(machine.advance(35'328 * periods + 77) == by_hashlife(machine, 35'328 * periods + 77));
    CHECK(universe.stats().metacell_period == 35'328);
    CHECK(universe.stats().metacell_leaps > 0);
  }
  const Pattern galaxy = Universe().load(golly_patterns() / "HashLife" / "metapixel-galaxy.mc.gz");
  const Period found = present(find_period(galaxy));
  CHECK(found.period == 16 * 35'328);
  CHECK(by_hashlife(found.first, found.period) == found.first);
  CHECK(by_hashlife(found.first, found.period / 2) != found.first);
}

}  // namespace
}  // namespace hashlife::test
