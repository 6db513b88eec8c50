#include "hashlife/when.hpp"

#include "hashlife/checkpoint.hpp"
#include "hashlife/series.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

using Awaited = Condition::Kind;

// From the plain stepper's lists of cells alone.
std::vector<BigInt> events_plainly(const Pattern& start, const Condition& condition, int generations) {
  std::vector<BigInt> events;
  std::vector<Cell> before;
  bool held = false;
  Pattern now = Universe({.engine = EngineKind::kPlain}).adopt(start);
  for (int time = 0; time <= generations; ++time, now = now.advance(1)) {
    std::vector<Cell> inside;
    BigInt population = 0;
    for (const Cell& cell : now.state_cells()) {
      if (!start.rule().is_alive(cell.state)) continue;
      population += 1;
      if (condition.window.contains(cell.place))
        inside.push_back({cell.place, start.rule().has_marks() ? std::uint8_t{1} : cell.state});
    }
    const std::array holds{!inside.empty(), time > 0 && inside != before, population > inside.size(),
                           population > condition.population, population < condition.population};
    const bool is_so = holds.at(static_cast<std::size_t>(condition.kind));
    if (is_so && (!held || condition.kind == Awaited::kChanges)) events.push_back(now.generation());
    held = is_so;
    before = inside;
  }
  return events;
}

TEST_CASE("events are the plain stepper's, for any pattern, window, rule, beat and grid") {
  Random random(16);
  std::size_t events = 0;
  for (int round = 0; round < 200; ++round) {
    const std::array<std::string, 5> special{"B3/S23", "B3/S23", "345/2/4", "LifeHistory", "B2/S/C40"};
    std::string name =
        round % 3 == 0 ? random_rule(random, round % 2 == 0) : special.at(random() % special.size());
    if (round % 11 == 0) name += ":T24,20";
    const Universe universe(
        {.threads = 1, .beat = round % 4 == 0 ? static_cast<unsigned>(pick(random, 2, 40)) : 0U});
    const Point far{round % 7 == 0 && round % 11 != 0 ? parse_count("1e25") : 0, 0};
    const Pattern start = universe.from_cells(soup(random, {-4, -3, 8, 8}), Rule::parse(name))
                              .shifted(far)
                              .with_generation(round % 3 == 0 ? round / 6 : 0);
    const auto kind = static_cast<Awaited>(round % 8 < 5 ? round % 8 : round % 8 - 5);
    const Rect window = kind == Awaited::kLeaves ? Rect{pick(random, -20, -4), pick(random, -20, -3),
                                                        pick(random, 20, 45), pick(random, 20, 45)}
                                                 : Rect{pick(random, -16, 10), pick(random, -16, 10),
                                                        1 << pick(random, 0, 6), pick(random, 1, 20)};
    const Condition condition{kind, window.moved(far), pick(random, 10, 60)};
    const int generations = pick(random, 0, name == "B3/S23" ? 600 : 30);
    INFO(name, " ", condition.name(), " for ", generations, " in round ", round);
    const std::vector<BigInt> expected = events_plainly(start, condition, generations);
    const Events all = when(start, condition, {.most = generations, .events = 1000});
    REQUIRE(all.generations == expected);
    events += expected.size();
    if (all.no_more) CHECK(events_plainly(start, condition, generations + 60) == expected);
    if (expected.empty()) continue;
    const Events first = when(start, condition, {.most = generations});
    REQUIRE(first.generations == std::vector{expected[0]});
    CHECK(first.first() == start.advance(expected[0] - start.generation()));
  }
  CHECK(events > 300);
}

TEST_CASE("a brief event far away is not missed") {
  const Pattern glider = Universe().parse(kGlider);
  const BigInt far = parse_count("1e15");
  std::size_t brief = 0;
  for (int y = -3; y <= 3; ++y) {
    const Rect cell{10, 10 + y, 1, 1};
    std::vector<BigInt> expected = events_plainly(glider, {Awaited::kChanges, cell}, 100);
    for (std::size_t i = 1; i < expected.size(); ++i) brief += expected[i] == expected[i - 1] + 1 ? 1 : 0;
    for (BigInt& generation : expected) generation += 4 * far;
    CHECK(when(glider, {Awaited::kChanges, cell.moved({far, far})}, {.events = 99}).generations == expected);
  }
  CHECK(brief > 0);
  const BigInt leaves = events_plainly(glider, {Awaited::kLeaves, Rect{}.grown(10)}, 100).at(0);
  CHECK(when(glider, {Awaited::kLeaves, Rect{}.grown(10 + far)}).generations ==
        std::vector{leaves + 4 * far});
}

TEST_CASE("time in which a condition goes on holding is jumped") {
  const Universe universe;
  const BigInt far = parse_count("1e15");
  const Pattern glider = universe.parse(kGlider);
  // The second glider arrives long after the first has left.
  const Pattern pair = glider | glider.shifted({-2 * far, -2 * far});
  const std::vector<BigInt> near = events_plainly(glider, {Awaited::kTouches, {10, 10, 20, 20}}, 200);
  REQUIRE(near.size() == 2);  // it touches the far corner once more as it leaves
  const BigInt last = near[1] + 4 * (far - 20);
  CHECK(when(pair, {Awaited::kTouches, {10, 10, far, far}}, {.events = 9}).generations ==
        std::vector{near[0], last, near[0] + 8 * far, last + 8 * far});
  // These blinkers take turns to touch the window.
  const Pattern blinkers = universe.parse("6bo$3o3bo$6bo!");
  for (int x = 0; x < 16; ++x) {
    CHECK(when(blinkers.shifted({x, 0}), {Awaited::kTouches, {x + 2, 1, 4, 1}}, {.events = 2}).generations ==
          std::vector<BigInt>{0});
  }
  const Pattern gun = classic(universe, "guns/gosper-gun");
  CHECK(when(gun, {Awaited::kLeaves, Rect{}.grown(99)}, {.events = 99}).generations ==
        events_plainly(gun, {Awaited::kLeaves, Rect{}.grown(99)}, 600));
}

TEST_CASE("that there are no more events is said only where it is proved") {
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  const Pattern gun = classic(universe, "guns/gosper-gun");
  const Condition box{Awaited::kTouches, {10, 10, 1'000'000, 1'000'000}};
  CHECK(when(glider, box, {.events = 3}).no_more);
  CHECK(!when(glider, box).no_more);
  CHECK(!when(glider, box, {.most = 20}).no_more);
  CHECK(when(gun, {Awaited::kTouches, {-50, 0, 9, 9}}).no_more);
  CHECK(!when(gun, {Awaited::kTouches, {100'000, 0, 1, 200'000}}, {.most = 300'000}).no_more);
  CHECK(!when(gun, {Awaited::kTouches, {40, 0, 1, 100}}, {.most = 30'029, .events = 9999}).no_more);
  CHECK(when(gun, {}).no_more);
  // These are followed a generation at a time, until the proof.
  const WhenOptions endless{.most = parse_count("1e30"), .events = 99};
  CHECK(when(universe.parse("4o!"), {Awaited::kPopulationAbove, {}, 7}, endless).no_more);
  const Pattern round = glider.with_rule(Rule::parse("B3/S23:T10,10"));
  CHECK(when(round, {Awaited::kTouches, {-5, -5, 10, 10}}, endless).no_more);
  CHECK(when(round, {Awaited::kTouches, {0, 0, 1, 1}}, endless).generations.size() == 99);
}

TEST_CASE("events need not be listed, and a list is held to the memory cap") {
  const Pattern blinker = Universe({.memory = std::size_t{2} << 20}).parse("3o!");
  const Condition changes{Awaited::kChanges, {0, 0, 1, 1}};
  constexpr std::size_t kMany = 200'000;
  BigInt last = 0;
  bool is_in_order = true;
  WhenOptions options{.events = kMany};
  options.found = [&](const BigInt& generation) {
    is_in_order &= std::exchange(last, generation) == generation - 1;
  };
  options.lists_events = false;
  CHECK(when(blinker, changes, options).generations == std::vector<BigInt>{1});
  CHECK((is_in_order && last == kMany));
  CHECK_THROWS_AS(when(blinker, changes, {.events = kMany}), MemoryError);
}

TEST_CASE("collections in the middle of a watch neither lose an event nor repeat one") {
  const Universe tight({.threads = 1, .memory = std::size_t{1} << 20, .engine = EngineKind::kHashlife});
  const Pattern start = classic(tight, "methuselahs/acorn");
  const Condition condition{Awaited::kChanges, {-200, 30, 400, 2}};
  const std::vector<BigInt> expected =
      when(Universe({.engine = EngineKind::kTiles}).adopt(start), condition, {.most = 6000, .events = 9999})
          .generations;
  CHECK(expected.size() > 1000);
  CHECK(when(start, condition, {.most = 6000, .events = 9999}).generations == expected);
  CHECK(tight.stats().collections > 1);
}

TEST_CASE("the start of repeating is found, also from a later generation") {
  const Universe universe;
  const Pattern diehard = universe.parse("6bo$2o$bo3b3o!");
  CHECK(when(diehard, {}).generations == std::vector<BigInt>{130});
  CHECK(when(diehard, {}, {.resume = diehard.advance(5000)}).generations == std::vector<BigInt>{130});
  CHECK(when(diehard, {}, {.most = 129}).generations.empty());
  const Events ship = when(universe.parse(kGlider).with_generation(7), {});
  CHECK(ship.generations == std::vector<BigInt>{7});
  CHECK(ship.period.value_or(Period{0, {}, diehard}).displacement == Point{1, 1});

  // Two gliders that meet head on and vanish, after a long flight.
  const Pattern glider = universe.parse(kGlider);
  const auto pair = [&](const BigInt& apart) {
    return glider | glider.oriented({false, true, true}).shifted({apart, apart});
  };
  const BigInt far = parse_count("1e12");
  const Period near = present(find_period(pair(20)));
  CHECK(when(pair(20 + 2 * far), {}).generations == std::vector{near.first.generation() + 4 * far});
}

TEST_CASE("a checkpoint serves only the search that saved it") {
  const Scratch folder;
  const Pattern glider = Universe().parse(kGlider);
  const Condition near{Awaited::kTouches, {5000, 5000, 1, 1}};
  const auto search = [&](const Condition& condition, const BigInt& most) {
    std::vector<BigInt> found;
    Keeper(folder / "kept.mc", glider, 60, condition.name())
        .keep([&](const Pattern& from, const Control& control) {
          const Events events = when(glider, condition, {.most = most, .resume = from, .control = control});
          found = events.generations;
          return events.before;
        });
    return found;
  };
  CHECK(search(near, 10'000).empty());
  CHECK(has(refusal([&] { search({Awaited::kTouches, {50, 50, 1, 1}}, 100'000); }), "touches:5000,5000,1,1"));
  CHECK(has(refusal([&] { Keeper(folder / "kept.mc", glider); }), "a search for"));
  for (int again = 0; again < 2; ++again) CHECK(search(near, 100'000) == when(glider, near).generations);
}

TEST_CASE("events read as bits") {
  CHECK(as_bits({100, 130, 220}, 30) == "11001");
  CHECK(has(refusal([] { as_bits({100, 131}, 30); }), "131"));
}

TEST_CASE("a series follows a window") {
  const Pattern acorn = classic(Universe(), "methuselahs/acorn");
  const Rect window{-10, -5, 30, 12};
  for (const int every : {7, 100}) {
    int rows = 0;
    series(acorn, 700, {.every = every, .window = window}, [&](const Sample& sample) {
      const Pattern seen = acorn.advance(sample.generation).cropped(window);
      CHECK((sample.generation == every * rows++ && sample.population == seen.population() &&
             sample.bounds == seen.bounds()));
    });
    CHECK(rows == 700 / every + 1);
  }
}

TEST_CASE("a pattern that spreads for ever is soon known not to repeat") {
  const Universe universe;
  for (const char* name : {"guns/gosper-gun", "methuselahs/acorn"})
    CHECK(when(classic(universe, name), {}).generations.empty());
}

}  // namespace
}  // namespace hashlife::test
