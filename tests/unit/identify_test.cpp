#include "hashlife/identify.hpp"

#include <set>

#include "period/regime_watch.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

using OutputCounts = std::map<std::string, BigInt>;

OutputCounts output_of(const Identity& identity) {
  OutputCounts counts;
  for (const CensusEntry& entry : identity.output_counts()) counts[entry.apgcode] = entry.count;
  return counts;
}

Pattern gosper_gun(const Universe& universe) {
  return universe.load(source_path("patterns/guns/gosper-gun.rle"));
}

// The 3x3 blocks that occur, by the plain stepper.
std::set<unsigned> blocks_met(const Pattern& pattern, int generations) {
  std::set<unsigned> blocks{0};
  Pattern now = pattern;
  for (int time = 0; time < generations; ++time) {
    std::map<Point, unsigned> near;
    for (const Point& cell : now.cells()) {
      for (int bit = 0; bit < 9; ++bit) near[cell + Point{bit % 3 - 1, bit / 3 - 1}] |= 1U << bit;
    }
    for (const auto& [place, block] : near) blocks.insert(block);
    now = pattern.universe().from_cells(plainly(now, 1), pattern.rule());
  }
  return blocks;
}

std::set<unsigned> with_images(const std::set<unsigned>& blocks) {
  std::set<unsigned> all;
  for (const unsigned block : blocks) {
    for (const Orientation orientation : Orientation::all()) {
      unsigned image = 0;
      for (int bit = 0; bit < 9; ++bit) {
        const Point place = orientation({bit % 3 - 1, bit / 3 - 1});
        image |= ((block >> bit) & 1U) << (place.y * 3 + place.x + 4).low_bits();
      }
      all.insert(image);
    }
  }
  return all;
}

doctest::skip needs_gun_table() {
  const bool runs = std::getenv("HASHLIFE_RESEARCH") != nullptr;
  if (!runs) std::fputs("*** SKIPPED: a test needs guns.tsv in the folder HASHLIFE_RESEARCH ***\n", stderr);
  return {!runs};
}

TEST_CASE("identify gives the published codes, periods and outputs") {
  const Universe universe;
  const Identity gun = identify(gosper_gun(universe).shifted({parse_count("1e30"), -7}));
  CHECK(gun.sentence.starts_with("It is a gun of period 30"));
  CHECK(gun.apgcode == "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03");
  CHECK(output_of(gun) == OutputCounts{{"xq4_153", 1}});
  CHECK(gun.output.at(0).direction == "south-east");

  // The beacon and the ship would change the code, if they were counted.
  const Pattern layer = universe.parse("b2o$b2o9$2bo$bobo2$o2bo$2o$o!");
  const Identity blocks = identify(layer | universe.parse("xp2_318c").shifted({-300, 0}) |
                                   universe.parse("bo2bo$o$o3bo$4o!").shifted({-400, 90}));
  CHECK(blocks.kind == "puffer");
  CHECK(blocks.period == BigInt(288));
  CHECK(blocks.displacement == Point{24, -24});
  CHECK(output_of(blocks) == OutputCounts{{"xs4_33", 8}});
  CHECK(blocks.apgcode == "yl144_1_16_afb5f3db909e60548f086e22ee3353ac");

  const Identity two = identify(layer | layer.oriented({false, true, true}).shifted({-300, 300}));
  CHECK(two.kind == "linear growth");
  CHECK(output_of(two)["xs4_33"] * 18 == two.period);

  const Identity gliders = identify(universe.parse("4bo$3bobo2$2bo2bo$2b2o$2bo21$2o$2o!"));
  CHECK(gliders.period == BigInt(384));
  CHECK(gliders.apgcode == "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326");
  CHECK(output_of(gliders).at("xq4_153") == 1);
}

TEST_CASE("identify says what a pattern becomes, and when") {
  const Universe universe;
  const Identity ash = identify(universe.parse(kRPentomino).with_generation(10));
  CHECK(ash.kind == "ash");
  CHECK(ash.from == BigInt(1113));
  CHECK(identify(universe.parse("2o$o!")).sentence == "At generation 1 it becomes a still life (block).");
  CHECK(identify(universe.parse("o!")).kind == "empty");
  CHECK(identify(universe.parse(kGlider), {.hint = 12}).period == BigInt(4));
  CHECK(identify(gosper_gun(universe), {.hint = 90}).period == BigInt(30));
  CHECK(identify(gosper_gun(universe), {.hint = 7}).period == BigInt(30));
  CHECK(identify(gosper_gun(universe).with_rule(Rule::parse("LifeHistory"))).kind == "gun");

  const Identity chaos =
      identify(universe.parse("x = 5, y = 5, rule = B2/S\nob3o$2o2bo$b3o$o2b2o$3obo!"), {.most = 100});
  CHECK(chaos.kind == "growing");
  CHECK(!chaos.proved);
  CHECK(has(chaos.sentence, "a fit"));
  CHECK_THROWS_AS(identify(gosper_gun(universe), {.control = {[] { return true; }}}), Cancelled);
}

TEST_CASE("a stream that will hit something, however late, is not taken for one that will not") {
  const Universe universe;
  const Pattern gun = gosper_gun(universe);
  const Point lane = (gun.advance(60) - gun).some_cells(1).at(0);
  for (const int far : {1000, 100'000}) {
    const Pattern aimed = gun | universe.parse("2o$2o!").shifted(lane + Point{far, far});
    std::optional<Regime> claim = propose_regime(aimed.advance(600), 60, std::nullopt);
    CHECK((claim && !prove_regime(*claim)));
    CHECK(identify(aimed).from.value_or(0) > 3 * far);
    CHECK(identify(gun | universe.parse("2o$2o!").shifted(lane + Point{far, far + 40})).from == BigInt(0));
  }
}

TEST_CASE("a proved regime is what the pattern does long afterwards, in any rule") {
  Random random(17);
  const Universe universe({.threads = 1});
  int growing = 0;
  for (const char* rule : {"B3/S23", "B36/S23", "B2n3/S23-q", "B36/S245", "345/2/4", "B2-a/S12", "B017/S1"}) {
    for (int i = 0; i < 12; ++i) {
      const Pattern start = universe.from_cells(soup(random, {0, 0, 4, 4}, 50), Rule::parse(rule));
      if (start.advance(200).population() > 600) continue;
      RegimeWatch watch(start, 200'000);
      follow_course(start, 1000, watch, {});
      const std::optional<Regime>& regime = watch.regime();
      if (!regime) continue;
      growing += regime->grows ? 1 : 0;
      const Pattern claimed = regime->after(regime->periods * 37 + 5);
      CHECK_MESSAGE(start.advance(claimed.generation()) == claimed, start.to_string());
    }
  }
  CHECK(growing > 0);
}

TEST_CASE("identify agrees with the notes in Golly's collection" * needs_golly()) {
  const Universe universe;
  const auto named = [&](const std::string& name) {
    const Identity found = identify(universe.load(golly_patterns() / "Life" / name), {.with_rules = false});
    std::string text = found.kind + " " + found.period.value_or(0).to_string();
    for (const auto& [apgcode, count] : output_of(found)) text += " " + apgcode + ":" + count.to_string();
    return text;
  };
  CHECK(named("Guns/gun-p165mwss.rle") == "gun 165 xq4_27dee6:1");
  CHECK(named("Puffers/zigzag-wickstretcher.rle") == "wickstretcher 60");
  CHECK(named("Puffers/pi-fuse-puffer.rle") == "puffer 18 xs4_33:2");
  CHECK(named("Rakes/forward-LWSS-rake-p90.rle") == "rake 90 xq4_27dee6:1");  // its note says MWSS
}

TEST_CASE("every gun of the published table has its rate" * needs_gun_table()) {
  const char* const folder = std::getenv("HASHLIFE_RESEARCH");
  const auto rows = read_table(std::filesystem::path(folder != nullptr ? folder : "") / "guns.tsv");
  CHECK(!rows.empty());
  for (const std::vector<std::string>& row : rows) {
    const Identity gun = identify(Universe().parse(row[1]), {.with_rules = false});
    CHECK_MESSAGE(gun.kind == "gun", row[0]);
    CHECK(gun.period == output_of(gun)["xq4_153"] * parse_count(row[0]));
  }
}

TEST_CASE("period answers at once for a pattern that spreads") {
  const Universe universe({.threads = 1});
  CHECK(!find_period(gosper_gun(universe), parse_count("1e30")));
  CHECK(!find_period(universe.parse(kRPentomino), parse_count("1e30")));
  CHECK(!settle(gosper_gun(universe), parse_count("1e1000")));
}

TEST_CASE("rule ranges are the published ones") {
  const Universe universe;
  const auto range = [&](const char* text, int generations) {
    const RuleRange found = rule_range(universe.parse(text), generations);
    return found.min_rule + " " + found.max_rule + " " + std::to_string(found.free_transitions);
  };
  CHECK(range(kGlider, 4) == "B3aijn/S2ae3jnr B2ikn34-r5-n678/S0234-k5678 82");
  CHECK(range("3o!", 2) == "B3i/S2i B2-a345678/S01c2345678 95");
  CHECK(range("2o$2o!", 1) == "B/S3a B1e2-a345678/S012345678 98");
  CHECK(range("2o$2o!", 0) == "B/S B12345678/S012345678 101");
  for (const char* rule : {"B2/S34H", "B03/S23", "345/2/4", "B3/S23:T8,8"})
    CHECK(has(refusal([&] { rule_range(universe.from_cells({}, Rule::parse(rule)), 1); }), "isotropic"));
}

TEST_CASE("a rule range leaves free just the transitions that the plain stepper never meets") {
  Random random(3);
  const Universe universe;
  for (int i = 0; i < 24; ++i) {
    const Rule rule = Rule::parse(std::array{"B3/S23", "B2n3/S23-q", "B2-a/S12"}.at(i % 3));
    const int generations = pick(random, 1, 40);
    // With many copies of a glider's few transitions, the rare ones are met after the alarm has been made.
    Pattern pattern =
        universe.from_cells(soup(random, {pick(random, -40, 40), pick(random, -40, 40), 4, 4}), rule);
    for (int copy = 0; i < 6 && copy < 60; ++copy)
      pattern = pattern | universe.parse(kGlider).shifted({-100 - 37 * copy, -100 - pick(random, 0, 999)});
    const RuleRange range = rule_range(pattern, generations);
    const std::set<unsigned> met = with_images(blocks_met(pattern, generations));
    Rule::Table fixed;
    for (const unsigned block : met) fixed.set(block);
    CHECK(Rule::parse(range.min_rule).table() == (rule.table() & fixed));
    CHECK(Rule::parse(range.max_rule).table() == (rule.table() | ~fixed));
  }
}

}  // namespace
}  // namespace hashlife::test
