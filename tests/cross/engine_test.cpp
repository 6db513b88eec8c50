#include "hashlife/machine.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("random patterns, rules and counts match the plain stepper on every kernel and base case") {
  std::vector<Universe> universes;
  for (const std::string& kernel : available_kernels()) {
    for (const unsigned side : {32, 64})
      universes.emplace_back(UniverseOptions{.kernel = kernel, .base_side = side});
  }
  Random random(5);
  for (int round = 0; round < 90; ++round) {
    const Rule rule = Rule::parse(random_rule(random, round % 4 == 0));
    const Cells cells = soup(
        random, {pick(random, -70, 40), pick(random, -70, 40), pick(random, 1, 30), pick(random, 1, 30)});
    const int generations = pick(random, 0, rule == Rule() ? 600 : 75);
    const int first = pick(random, 0, 3);
    INFO(rule.name(), " from ", first, " by ", generations);
    const Cells expected = plainly(universes[0].from_cells(cells, rule).with_generation(first), generations);
    for (const Universe& universe : universes) {
      CHECK(universe.from_cells(cells, rule).with_generation(first).advance(generations).cells() == expected);
    }
  }
}

TEST_CASE("a then b is a + b") {
  Random random(6);
  const Universe universe;
  for (int round = 0; round < 25; ++round) {
    const Pattern start = universe.from_cells(soup(random, {-5, -9, 12, 12}));
    const BigInt a = BigInt(random()) >> pick(random, 0, 63);
    const BigInt b = BigInt(random()) >> pick(random, 0, 63);
    CHECK(start.advance(a).advance(b) == Universe().adopt(start).advance(a + b));
  }
}

TEST_CASE("a glider lands exactly, across the word boundaries and in all four directions") {
  const Universe universe;
  for (int direction = 0; direction < 4; ++direction) {
    const Orientation turn{false, direction % 2 == 1, direction >= 2};
    const Pattern glider = universe.parse(kGlider).oriented(turn);
    for (const int bits : {29, 30, 31, 32, 61, 62, 63, 64}) {
      const BigInt distance = BigInt::power_of_two(bits) - 1;
      const Pattern arrived = glider.advance(distance * 4);
      CHECK(arrived == glider.shifted(turn({distance, distance})));
      CHECK(arrived.advance(11).cells() == plainly(arrived, 11));
    }
  }
}

TEST_CASE("10^1000 generations, and the depth limit") {
  const Universe universe;
  const BigInt count = parse_count("3e1000");
  CHECK(classic(universe, "guns/gosper-gun").advance(count).population() == count / 6 + 36);
  const Pattern glider = universe.parse(kGlider);
  const BigInt edge = BigInt::power_of_two(8180);
  CHECK(universe.parse(glider.shifted({edge, -edge}).advance(4).to_string(Format::kMacrocell)) ==
        glider.shifted({edge + 1, 1 - edge}));
  CHECK(has(refusal([&] { glider.advance(parse_count("1e3000")); }), "depth limit"));
  CHECK(has(refusal([&] { glider.shifted({edge << 20, 0}); }), "depth limit"));
}

TEST_CASE("growth at the speed of light is not clipped") {
  const Universe universe;
  const Rule rule = Rule::parse("B12345678/S012345678");
  for (const Point& cell : Cells{{0, 0}, {15, 16}, {-16, -15}, {63, -63}}) {
    for (const std::int64_t n : {1LL, 16LL, 255LL, 256LL, 511LL, 513LL, 1LL << 40, (1LL << 40) - 1}) {
      CHECK(universe.from_cells({&cell, 1}, rule).advance(n) ==
            universe.filled(Rect{cell.x, cell.y, 1, 1}.grown(n)));
    }
  }
}

TEST_CASE("empty and dying patterns") {
  const Universe universe;
  for (const Pattern& start : {universe.from_cells({}), classic(universe, "methuselahs/diehard")}) {
    const Pattern end = start.advance(parse_count("1e100"));
    CHECK(end.population() == 0);
    CHECK_FALSE(end.bounds());
    CHECK(end.generation() == parse_count("1e100"));
  }
}

TEST_CASE("published populations") {
  const Universe universe;
  const auto populations = [&](const char* rle, const std::vector<int>& expected) {
    for (std::size_t n = 0; n < expected.size(); ++n)
      CHECK(universe.parse(rle).advance(n).population() == expected[n]);
  };
  populations(kRPentomino, {5, 6, 7, 9, 8, 9, 12, 11, 18, 11, 11, 10, 13, 16, 19, 19, 23, 25, 35, 25});
  populations("bo$o2bo$bo2bo$3bo!",
              {6, 6, 6, 8, 10, 12, 16, 18, 20, 26, 24, 28, 30, 22, 32, 28});  // OEIS A179415
  CHECK(universe.parse("bo$o2bo$bo2bo$3bo!").advance(65).population() == 16);
  CHECK(classic(universe, "guns/gosper-gun").advance(60).population() == 46);
  CHECK(classic(universe, "puffers/puffer-train").advance(1000000).population() == 3143861);
}

TEST_CASE("the classics do what their index says") {
  const Universe universe;
  for (const auto& row : read_table(source_path("patterns/index.tsv"))) {
    CAPTURE(row[0]);
    const Pattern start = universe.load(source_path("patterns/" + row[0]));
    const Pattern end = start.advance(parse_count(row[4]));
    CHECK(start.population().to_string() == row[3]);
    CHECK(end.population().to_string() == row[5]);
    if (const std::size_t comma = row[6].find(','); comma != std::string::npos) {
      CHECK(end ==
            start.shifted({parse_integer(row[6].substr(0, comma)), parse_integer(row[6].substr(comma + 1))}));
    }
  }
}

TEST_CASE("the memo is kept across jumps of different lengths") {
  const Universe universe({.engine = EngineKind::kHashlife});
  const auto computed = [&] {
    std::uint64_t total = 0;
    for (const LevelStats& level : universe.stats().levels) total += level.computed;
    return total;
  };
  const Pattern acorn = classic(universe, "methuselahs/acorn");
  acorn.advance(5000);
  const std::uint64_t first = computed();
  acorn.advance(4321);
  CHECK(computed() - first < first / 10);
}

}  // namespace
}  // namespace hashlife::test
