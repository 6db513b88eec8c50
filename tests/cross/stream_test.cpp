#include "stream/lanes.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

constexpr std::array<const char*, 4> kShips{kGlider, "o2bo$4bo$o3bo$b4o!", "2bo$o3bo$5bo$o4bo$b5o!",
                                            "2b2o$o4bo$6bo$o5bo$b6o!"};

TEST_CASE("sets of lanes never lose one, and are exact while narrow") {
  Random random(70);
  for (int round = 0; round < 2000; ++round) {
    const int spread = 1 << pick(random, 2, 30);
    const int base = pick(random, 0, round % 2 == 0 ? 1000 : 1 << 29);
    Lanes lanes;
    std::vector<int> added;
    for (int i = pick(random, 1, 6); i > 0; --i) {
      added.push_back(base + pick(random, 0, spread - 1));
      lanes.add(Lanes(added.back(), 1));
      lanes = Lanes::unpacked(lanes.packed());
    }
    for (const int lane : added) REQUIRE(overlap(lanes, Lanes(lane, 1)));
    const std::uint64_t beyond = base + std::uint64_t{3} * spread;
    const std::uint64_t apart = gap(lanes, Lanes(beyond, 1));
    REQUIRE(apart < beyond - std::ranges::max(added));
    REQUIRE(apart == gap(Lanes(beyond, 1), lanes));
    if (base <= 1000 && spread < 1 << 20) REQUIRE(std::cmp_greater(apart, spread));
    const int other = base + pick(random, 0, spread - 1);
    if (spread <= 32 && base <= 1000)
      REQUIRE(overlap(Lanes(other, 1), lanes) == (std::ranges::count(added, other) > 0));
  }
}

// The ships start far enough apart to be in their layers, and in large squares, before they meet.
TEST_CASE("streams: ships pass or collide at every lane distance, phase and alignment") {
  Random random(71);
  const Universe stream({.threads = 1, .engine = EngineKind::kStream});
  const Universe hashlife({.threads = 1, .engine = EngineKind::kHashlife});
  for (std::size_t pairing = 0; pairing < 7; ++pairing) {
    constexpr std::array<std::array<int, 2>, 7> kPairings{
        {{0, 0}, {1, 1}, {1, 2}, {1, 3}, {2, 2}, {2, 3}, {3, 3}}};
    const bool diagonal = pairing == 0;
    const Pattern first = stream.parse(kShips[kPairings[pairing][0]]);
    const Pattern second = stream.parse(kShips[kPairings[pairing][1]]);
    int passes = 0;
    int collisions = 0;
    for (int lane = -14; lane <= 16; ++lane) {
      for (int timing = 0; timing < 16; ++timing) {
        const Point apart =
            diagonal ? Point{330 + lane + timing / 8, 330 + timing / 8} : Point{660 + timing / 4, lane};
        const Pattern oncoming = second.advance(timing % 4).oriented({false, true, true}).shifted(apart);
        const Orientation turn = Orientation::all()[pick(random, 0, 7)];
        const Pattern start = (first.advance(pick(random, 0, 3)) | oncoming)
                                  .oriented(turn)
                                  .shifted({pick(random, -300, 300), pick(random, -300, 300)})
                                  .with_generation(0);
        const Pattern result = start.advance(768);
        CAPTURE(pairing);
        CAPTURE(lane);
        CAPTURE(timing);
        REQUIRE(result == hashlife.adopt(start).advance(768));
        if (timing == lane + 14 && diagonal) REQUIRE(result.cells() == plainly(start, 768));
        ++(result.advance(256).population() == result.population() && result.bounds() != start.bounds() &&
                   result.population() == start.population()
               ? passes
               : collisions);
      }
    }
    CHECK(passes > 50);
    CHECK(collisions > 50);
  }
}

TEST_CASE("streams: random salvos with debris, in rules with and without ships") {
  Random random(72);
  for (int round = 0; round < 60; ++round) {
    const Universe stream({.engine = EngineKind::kStream});
    const std::array<const char*, 5> rules{"B3/S23", "B3/S23", "B36/S23", "B3/S2-i34q", "B0123478/S01234678"};
    Pattern start =
        stream.from_cells(soup(random, {pick(random, -200, 200), 40, 7, 7}), Rule::parse(rules[round % 5]));
    for (int i = pick(random, 4, 30); i > 0; --i) {
      const bool diagonal = round % 2 == 0;
      const Pattern ship =
          stream.parse(kShips[diagonal ? 0 : pick(random, 1, 3)]).advance(pick(random, 0, 3));
      const int along = pick(random, -900, 900);
      const Pattern placed = ship.shifted(diagonal ? Point{along + pick(random, 2, 40), along}
                                                   : Point{along, pick(random, 2, 40)});
      start = start | placed.oriented({false, i % 2 == 0, i % 2 == 0});
    }
    const int generations = round % 10 == 0 ? 330 : pick(random, 600, 5000);
    CAPTURE(round);
    const Pattern result = start.advance(generations);
    CHECK(stream.stats().stream_leaps > 0);
    CHECK(result == Universe({.engine = EngineKind::kHashlife}).adopt(start).advance(generations));
    if (round % 10 == 0) CHECK(result.cells() == plainly(start, generations));
  }
  for (int round = 0; round < 30; ++round) {
    const Rule rule = Rule::parse(random_rule(random) + (round % 3 == 0 ? ":T0,90" : ""));
    const Pattern start =
        Universe({.engine = EngineKind::kStream}).from_cells(soup(random, {-5, -5, 9, 9}), rule);
    CAPTURE(rule.name());
    CHECK(start.advance(200) == Universe({.engine = EngineKind::kHashlife}).adopt(start).advance(200));
  }
}

TEST_CASE("streams: the engine saves work where streams pass, and is chosen there and nowhere else") {
  const Universe hashlife({.threads = 1, .engine = EngineKind::kHashlife});
  const Universe stream({.threads = 1, .engine = EngineKind::kStream});
  const Universe chosen({.threads = 1});
  const Pattern start = passing_streams(hashlife, 3000);
  const Pattern expected = start.advance(32768);
  CHECK(stream.adopt(start).advance(32768) == expected);
  CHECK(chosen.adopt(start).advance(32768) == expected);
  CHECK(3 * squares_computed(stream) < squares_computed(hashlife));
  CHECK(2 * squares_computed(chosen) < squares_computed(hashlife));

  const Universe other({.threads = 1});
  Random random(73);
  other.from_cells(soup(random, {0, 0, 1200, 1200})).advance(1 << 20);
  CHECK(squares_computed(other) > 10'000);
  CHECK(other.stats().stream_leaps == 0);
}

TEST_CASE("streams: vast jumps are exact, and rules without the argument are refused") {
  const Universe stream({.engine = EngineKind::kStream});
  const Pattern gun = classic(stream, "guns/gosper-gun").oriented({false, true, true});
  CHECK(gun.advance(parse_count("1e30")) == Universe().adopt(gun).advance(parse_count("1e30")));
  for (const char* rule : {"B03/S23", "345/2/4"})
    CHECK(has(refusal([&] { gun.with_rule(Rule::parse(rule)).advance(1); }), "stream engine"));
}

}  // namespace
}  // namespace hashlife::test
