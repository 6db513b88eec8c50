#include "hashlife/machine.hpp"
#include "hashlife/period.hpp"
#include "hashlife/settle.hpp"
#include "hashlife/verify.hpp"
#include "rule/decision_tree.hpp"
#include "support/many_states.hpp"

namespace hashlife::test {
namespace {

// A bug of period 6.
constexpr const char* kBoscoBug =
    "x = 0, y = 0, rule = Bosco\n3b4o$2b2o2b2o$b2o4b2o$3o4b3o$3o4b3o$3o4b3o$10o$b8o$b8o$2b6o$2b6o!";

// Counts in the range that a soup has, so that it lives for a while.
Rule random_wide_rule(Random& random, int round) {
  const std::string shapes = "MNC2BD+X*#HA3GL@W";
  std::string shape(1, shapes[round % shapes.size()]);
  const int range = round % 7 == 0 && shape != "L" ? pick(random, 7, 12) : pick(random, 1, 4);
  const int states = std::array{2, 2, 2, 3, 5, 20}[pick(random, 0, 5)];
  const auto digits = [&](int count, const std::string& from) {
    std::string text;
    while (count-- > 0) text += from[pick(random, 0, static_cast<int>(from.size()) - 1)];
    return text;
  };
  if (shape == "@") shape += "F" + digits(range * (range + 1) - 1, "0357ACF");
  if (shape == "W")
    shape += "77" + digits(4 * range * (range + 1) - 1, "00112379A") +
             (round % 2 == 0 ? ",01" + digits(states - 2, "012") : "");
  if (shape.size() > 1 && round % 3 == 0) shape += "L";
  const std::string start = "R" + std::to_string(range) + ",C" + std::to_string(states) + ",S";
  const std::string message = refusal([&] { Rule::parse(start + "999999999,B1,N" + shape); });
  const int total = std::stoi(message.substr(message.rfind(' ')));
  const auto counts = [&] {
    const int low = pick(random, total / 8 + 1, total / 4 + 1);
    return std::to_string(low) + "-" + std::to_string(pick(random, low, total / 2 + 1)) +
           (round % 2 == 0 ? "," + std::to_string(pick(random, total / 2 + 1, total)) : "");
  };
  return Rule::parse(start + counts() + (states == 2 && round % 3 == 1 ? ",B0," : ",B") + counts() + ",N" +
                     shape);
}

States any_states(Random& random, const Rect& area, const Rule& rule, int percent) {
  States cells;
  for (const Point& place : soup(random, area, percent))
    cells.push_back({place, static_cast<std::uint8_t>(pick(random, 1, static_cast<int>(rule.states()) - 1))});
  return cells;
}

TEST_CASE("families: every engine and kernel gives Golly 5's results") {
  std::vector<Universe> universes{Universe({.engine = EngineKind::kPlain}),
                                  Universe({.engine = EngineKind::kHashlife})};
  for (const std::string& kernel : available_kernels())
    universes.emplace_back(UniverseOptions{.kernel = kernel});
  const auto rows = read_table(source_path("tests/vectors/index.tsv"));
  CHECK(rows.size() == 135);
  for (const auto& row : rows) {
    CAPTURE(row[2]);
    const std::string expected = read_file(source_path("tests/vectors/" + row[2]));
    for (const Universe& universe : universes) {
      const Pattern ours = universe.load(source_path("tests/vectors/" + row[0])).advance(parse_count(row[1]));
      CHECK(ours == universe.parse(expected));
      CHECK(ours.occupied().population().to_string() == row[3]);
      CHECK(has(expected, "rule = " + ours.rule().name() + "\n"));
    }
  }
}

TEST_CASE("families: wide rules agree with the plain stepper on tiles, on Hashlife and on grids") {
  Random random(190);
  const std::vector<std::string> kernels = available_kernels();
  int alive = 0;
  for (int round = 0; round < 102; ++round) {
    Rule rule = random_wide_rule(random, round);
    const std::string sides =
        std::to_string(pick(random, 1, 200)) + "," + std::to_string(pick(random, 1, 20));
    if (round % 3 == 2) rule = rule.on(Grid::parse((round % 2 == 0 ? "T" : "P") + sides));
    const BigInt far = round % 5 == 0 ? BigInt::power_of_two(70) : 0;
    const Rect area = rule.grid().area(
        {far + pick(random, -90, 20), pick(random, -20, 9) - far, round % 4 == 0 ? 140 : 24, 16});
    const States cells = state_soup(random, area, rule);
    const int generations = pick(random, 1, rule.range() > 4 ? 3 : 9);
    CAPTURE(rule.name());
    States expected;
    for (const EngineKind engine : {EngineKind::kTiles, EngineKind::kHashlife}) {
      const Universe universe({.kernel = kernels[round % kernels.size()], .engine = engine});
      const Pattern start = universe.from_states(cells, rule).with_generation(round / 2);
      if (engine == EngineKind::kTiles) expected = plain_states(start, generations);
      CHECK(start.advance(generations).state_cells() == expected);
    }
    alive += expected.empty() ? 0 : 1;
  }
  CHECK(alive > 60);
}

TEST_CASE("families: counts beyond 16 bits") {
  Random random(191);
  const Rule rule = Rule::parse("R17,C3,S9000-21000,B12000-19000,NG");
  for (const std::string& kernel : available_kernels()) {
    const Pattern start = Universe({.kernel = kernel}).from_cells(soup(random, {0, 0, 20, 20}), rule);
    const States expected = plain_states(start, 2);
    CHECK(expected.size() > 100);
    CHECK(start.advance(2).state_cells() == expected);
  }
}

TEST_CASE(
    "families: a large wide soup is the same on any engine, beat and number of threads, and under a cap") {
  Random random(192);
  const Cells cells = soup(random, {-200, -150, 400, 300}, 50);
  const auto digest = [&](const UniverseOptions& options) {
    return Universe(options).from_cells(cells, Rule::parse("Bosco")).advance(70).digest();
  };
  const std::string expected = digest({.threads = 1, .engine = EngineKind::kTiles});
  CHECK(digest({.threads = 2, .engine = EngineKind::kTiles}) == expected);
  CHECK(digest({.threads = 2, .engine = EngineKind::kHashlife, .beat = 3}) == expected);
  CHECK(digest({.threads = 1, .memory = 1 << 20, .engine = EngineKind::kHashlife}) == expected);
}

TEST_CASE("families: a bug in Bosco's rule flies for 10^12 generations, and round a torus") {
  const Universe universe;
  const Pattern bug = universe.parse(kBoscoBug);
  const Period period = find_period(bug).value_or(Period{0, {}, bug});
  REQUIRE(period.speed() == "5c/6 orthogonal");
  const BigInt laps = parse_count("1e12") / 6;
  const Pattern far = bug.advance(parse_count("1e12"));
  CHECK(far == bug.advance(4).shifted({period.displacement.x * laps, period.displacement.y * laps}));
  CHECK(!verify(bug, parse_count("1e9"), {.spot = true, .samples = 3}).mismatch);
  const Pattern on_torus = bug.with_rule(Rule::parse("Bosco:T40,40"));
  CHECK(on_torus.advance(parse_count("48e20") + 30).state_cells() == plain_states(on_torus, 30));
}

TEST_CASE("families: a census allows for the range") {
  const Universe universe;
  const Pattern bug = universe.parse(kBoscoBug);
  const Pattern oncoming = bug.oriented({.negate_y = true}).shifted({0, 300});
  const auto passing = settle(bug | oncoming.shifted({30, 0}));
  CHECK((passing && passing->lifespan == 0 && passing->census.size() == 1 && passing->census[0].count == 2));
  // Their cells would never touch, but they feel each other.
  const auto brushing = settle(bug | oncoming.shifted({14, 0}));
  CHECK((brushing && brushing->lifespan > 150));

  Random random(196);
  int with_ash = 0;
  for (int round = 0; round < 12; ++round) {
    const Pattern start = universe.from_cells(soup(random, {0, 0, 30, 30}, 50), bug.rule());
    const auto settled = settle(start);
    CHECK(settled.has_value());
    const BigInt lifespan = settled ? settled->lifespan : 0;
    // The periods of the rule's usual objects (16, 42, Bosco's 166 and others) divide this.
    CHECK(start.advance(lifespan + 83 * 7 * 240).population() == start.advance(lifespan).population());
    CHECK(start.advance(lifespan).empty() == (settled && settled->census.empty()));
    with_ash += start.advance(lifespan).empty() ? 0 : 1;
  }
  CHECK(with_ash > 3);
}

TEST_CASE("families: on a triangular grid a pattern repeats only with its triangles the same way up") {
  // Each cell copies the one to its west.
  const auto period = find_period(Universe().parse("x = 0, y = 0, rule = R1,C0,S1,B1,NW000100000L\no!"));
  CHECK((period && period->period == 2 && period->displacement == Point{2, 0}));
}

TEST_CASE("families: Super and Investigator agree with the plain stepper") {
  Random random(193);
  const std::vector<std::string> kernels = available_kernels();
  for (int round = 0; round < 96; ++round) {
    std::string base = random_many_state_rule(random, 1).name();
    base.resize(base.size() - 7);
    const Rule rule = Rule::parse(base + (round % 2 == 0 ? "Super:" : "Investigator:") +
                                  (round % 5 == 0 ? random_grid(random, 14) : ""));
    const Universe universe({.kernel = kernels[round / 4 % kernels.size()],
                             .engine = round % 4 < 2 ? EngineKind::kTiles : EngineKind::kHashlife,
                             .base_side = round % 3 == 0 ? 32U : 64U});
    const Pattern start = universe.from_states(
        any_states(random, rule.grid().area({-9, -5, 26, 14}), rule, pick(random, 20, 70)), rule);
    const int generations = pick(random, 1, 9);
    CAPTURE(rule.name());
    CHECK(start.advance(generations).state_cells() == plain_states(start, generations));
  }
}

TEST_CASE("families: the trees of the JvN rules say what their definitions do") {
  Random random(194);
  for (const char* name : {"JvN29", "Nobili32", "Hutton32"}) {
    const Rule rule = Rule::parse(name);
    int wrong = 0;
    for (int round = 0; round < 100'000; ++round) {
      Rule::Block block{};
      for (const int place : {1, 3, 4, 5, 7})
        block[place] = static_cast<std::uint8_t>(random() % rule.states());
      wrong += RuleModel::of(rule).decision_tree()->next(block) == rule.next(block) ? 0 : 1;
    }
    CHECK(wrong == 0);
  }
}

}  // namespace
}  // namespace hashlife::test
