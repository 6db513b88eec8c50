#include "hashlife/period.hpp"

#include "period/primes.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

Period period_of(const Pattern& pattern) {
  return find_period(pattern, 5000).value_or(Period{0, {}, pattern});
}

ObjectFacts facts_of(const Pattern& pattern) {
  return describe_object(period_of(pattern)).value_or(ObjectFacts{});
}

struct Known {
  std::string apgcode;
  int period;
  std::size_t mod;
  double heat;
  std::size_t rotor = 0;
  std::size_t stator = 0;
  double strict_volatility = 0;
};

TEST_CASE("published oscillators and spaceships, from any phase, place and orientation") {
  const std::vector<Known> objects{
      {"xp2_7", 2, 1, 4, 4, 1, 0.80},
      {"xp2_7e", 2, 2, 8, 8, 2, 0.80},
      {"xp2_318c", 2, 2, 2, 2, 6, 0.25},
      {"xp2_2a54", 2, 1, 8, 8, 2, 0.80},
      {"xp3_co9nas0san9oczgoldlo0oldlogz1047210127401", 3, 3, 128.0 / 3, 64, 24, 0.73},
      {"xp4_37bkic", 4, 2, 7, 12, 7, 0.53},
      {"xp4_ssj3744zw3", 4, 2, 14, 26, 0, 0.92},
      {"xp8_gk2gb3z11", 8, 8, 16.5, 42, 0, 1},
      {"xp8_4b23021eaz57840c4d2", 8, 8, 39, 116, 0, 1},
      {"xp14_j9d0d9j", 14, 7, 72.0 / 7, 50, 0, 0.88},
      {"xp15_4r4z4r4", 15, 15, 22.4, 80, 0, 1},
      {"xq4_153", 4, 2, 4},
      {"xq4_6frc", 4, 2, 11},
      {"xq4_27dee6", 4, 2, 15},
      {"xq4_27deee6", 4, 2, 19},
      {"xq7_3nw17862z6952", 7, 7, 102.0 / 7},
      {"xq10_o5995ozes88sezw33", 10, 10, 26.8}};
  Random random(14);
  const Universe universe;
  for (const Known& known : objects) {
    CAPTURE(known.apgcode);
    const Pattern pattern = universe.parse(known.apgcode)
                                .advance(pick(random, 0, 9))
                                .oriented(Orientation::all()[pick(random, 0, 7)])
                                .shifted({parse_count("1e30"), -5});
    CHECK(period_of(pattern).period == known.period);
    const ObjectFacts facts = facts_of(pattern);
    CHECK(facts.apgcode == known.apgcode);
    CHECK_FALSE(facts.name.empty());
    CHECK(facts.mod == known.mod);
    CHECK(facts.heat == doctest::Approx(known.heat));
    const ObjectFacts::Rotor rotor = facts.rotor.value_or(ObjectFacts::Rotor{});
    CHECK(rotor.rotor == known.rotor);
    CHECK(rotor.stator == known.stator);
    CHECK(std::abs(rotor.strict_volatility - known.strict_volatility) <= 0.005);
  }
}

TEST_CASE("symmetries and speeds have their usual names") {
  const Universe universe;
  for (const auto& [code, symmetry] : std::vector<std::pair<std::string, std::string>>{{"xs4_33", "D8_4"},
                                                                                       {"xs4_252", "D8_1"},
                                                                                       {"xs6_696", "D4_+2"},
                                                                                       {"xs5_253", "D2_x"},
                                                                                       {"xs6_356", "D4_x1"},
                                                                                       {"xs6_bd", "C2_4"},
                                                                                       {"xs7_178c", "C1"}}) {
    CHECK(facts_of(universe.parse(code)).symmetry == symmetry);
  }
  const Pattern glider = universe.parse(kGlider);
  CHECK(period_of(glider).speed() == "c/4 diagonal");
  CHECK(period_of(classic(universe, "spaceships/lwss")).displacement == Point{-2, 0});
  CHECK(Period{158, {10, -46}, glider}.speed() == "(23,5)c/79");
  CHECK(Period{270, {0, 102}, glider}.speed() == "17c/45 orthogonal");
  CHECK(Period{1, {1, 0}, glider}.speed() == "c orthogonal");
}

TEST_CASE("period and onset match a search of every generation, on grids and under B0") {
  Random random(15);
  const Universe universe;
  for (int round = 0; round < 40; ++round) {
    const Rule rule = Rule::parse((round % 2 == 0 ? "B3/S23" : random_rule(random, round % 4 == 1)) +
                                  (round % 2 == 0 ? ":T7,6" : ":K4*,3"));
    const Pattern start = universe.from_cells(soup(random, rule.grid().area({})), rule);
    std::vector<std::pair<Cells, bool>> seen;
    Pattern now = start;
    const auto state = [&] { return std::pair(now.cells(), rule.background(now.generation())); };
    for (; std::ranges::find(seen, state()) == seen.end(); now = now.advance(1)) seen.push_back(state());
    const BigInt onset = std::ranges::find(seen, state()) - seen.begin();
    const Period found = period_of(start);
    CAPTURE(rule.name());
    CHECK(found.first.generation() == onset);
    CHECK(found.period == now.generation() - onset);
  }
}

TEST_CASE("late, absent and claimed periods") {
  const Universe universe;
  const Period late = period_of(classic(universe, "methuselahs/thunderbird"));
  CHECK(late.period == 2);
  CHECK(late.first.generation() == 243);
  CHECK(period_of(classic(universe, "methuselahs/diehard")).kind() == "empty");
  CHECK_FALSE(find_period(classic(universe, "guns/gosper-gun"), 1000));
  const Pattern glider = universe.parse(kGlider);
  CHECK_FALSE(find_period(glider, 3));
  CHECK_FALSE(check_period(glider, 6));
  CHECK(check_period(glider, parse_count("12e40")).value_or(late).period == 4);
  CHECK(prime_factors(BigInt(1000003) * 1000003 * 999983 * 12, Budget(0)) ==
        std::vector<BigInt>{2, 3, 999983, 1000003});
}

TEST_CASE("an object that depends on its grid has no apgcode") {
  const auto on = [](const char* cells, const char* rule) {
    return describe_object(period_of(Universe().parse(cells).with_rule(Rule::parse(rule))))
        .value_or(ObjectFacts{});
  };
  CHECK(on("3o!", "B3/S23:T8,8").apgcode == "xp2_7");
  for (const char* rule : {"B3/S23:T8,8", "B3/S23:T0,8"}) {
    CHECK(on("bo$2bo$3o!", rule).apgcode.empty());
    CHECK(on("bo$2bo$3o!", rule).heat == 4);
  }
}

}  // namespace
}  // namespace hashlife::test
