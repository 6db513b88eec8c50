#include "hashlife/soup.hpp"

#include <cmath>

#include "base/digests.hpp"
#include "hashlife/period.hpp"
#include "search/soup_runner.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

using Counts = std::map<std::string, std::uint64_t>;

Counts counts_of(const Census& census) {
  Counts counts;
  for (const auto& [apgcode, tally] : census.objects) counts[apgcode] = tally.count;
  return counts;
}

// Everything in the census must be what `settle` says of the soups one by one.
void judge_by_settle(const SoupSearch& search, std::uint64_t count) {
  INFO(search.rule.name(), " ", search.symmetry);
  const Universe universe({.threads = 1});
  Counts counts;
  std::map<std::string, std::vector<std::uint64_t>> samples;
  std::vector<Finding> longest;
  std::vector<std::uint64_t> unsettled;
  for (std::uint64_t number = 0; number < count; ++number) {
    const auto settled =
        settle(make_soup(universe, search.id(number), search.symmetry, search.rule), search.most_lifespan);
    if (!settled) {
      unsettled.push_back(number);
      continue;
    }
    longest.push_back({.number = number, .lifespan = settled->lifespan.low_bits()});
    for (const CensusEntry& entry : settled->census) {
      counts[entry.apgcode] += entry.count.low_bits();
      if (samples[entry.apgcode].size() < Census::kSamples) samples[entry.apgcode].push_back(number);
    }
  }
  std::ranges::stable_sort(longest, std::greater(), &Finding::lifespan);
  longest.resize(std::min(longest.size(), Census::kSamples));

  const Census census = search_soups(search, {0, count});
  CHECK(counts_of(census) == counts);
  CHECK(census.longest_lived == longest);
  for (const auto& [apgcode, tally] : census.objects) CHECK(tally.numbers() == samples[apgcode]);
  std::vector<std::uint64_t> listed;
  for (const Range range : census.unsettled.list()) {
    for (std::uint64_t number = range.start; number < range.end(); ++number) listed.push_back(number);
  }
  CHECK(listed == unsettled);
}

TEST_CASE("SHA-256 and MD5 agree with sha256sum and md5sum on either side of each block's end") {
  const Scratch folder;
  for (const std::size_t size : {0, 1, 55, 56, 63, 64, 65, 119, 120, 300}) {
    std::string text;
    while (text.size() < size) text += static_cast<char>(text.size() * 37 + 200);
    write_file(folder / "text", text);
    CHECK(short_hash(text, 64) == shell(folder, "sha256sum text").out.substr(0, 64));
    CHECK(md5_in_hex(text) == shell(folder, "md5sum text").out.substr(0, 32));
  }
}

TEST_CASE("soups are made from their ids as apgsearch makes them") {
  const Universe universe;
  const Pattern abc = make_soup(universe, "abc");
  CHECK(abc.population() == 120);
  CHECK(make_soup(universe, "k_pzG6NuYMwAv54020").cropped({0, 0, 16, 1}) ==
        universe.parse("ob2ob2o2b4o2bo!"));
  CHECK(make_soup(universe, "k_test0").population() == 131);
  CHECK(counts_of(search_soups({"k_test"}, {0, 1})) == Counts{{"xp2_7", 7}, {"xs4_33", 1}, {"xs6_696", 1}});
}

TEST_CASE("the further shapes hold the same bits") {
  const Universe universe;
  for (const std::string& shape : soup_shapes()) {
    const Pattern soup = make_soup(universe, "abc", shape);
    CHECK(soup.population() == 120);
    CHECK(soup.bounds().value_or(Rect{}).height == std::stoi(shape));
    CHECK(soup.cropped({0, 0, 16, 1}) == universe.parse("ob3obo2b4o!"));  // the digest starts ba78
  }
  Pattern inflated = universe.parse("!");
  for (const Point& cell : make_soup(universe, "abc").cells())
    inflated = inflated | universe.filled({cell.x * 4, cell.y * 4, 4, 4});
  CHECK(make_soup(universe, "abc", "iiC1") == inflated);
  for (const char* name : {"", "i", "iiiiiC1"})
    CHECK(has(refusal([&] { make_soup(universe, "abc", name); }), "no symmetry"));
}

TEST_CASE("a hexagonal census has each object once") {
  const Census census = search_soups({"hx", Rule::parse("B2/S34H")}, {0, 300});
  CHECK(counts_of(census).contains("xp2_3"));
  CHECK_FALSE(counts_of(census).contains("xp2_12"));
}

TEST_CASE("hexagonal soups are Catagolue's, and a symmetry that the rule lacks is refused") {
  const Universe universe;
  const Rule rule = Rule::parse("B2/S34H");
  const Pattern diagonal = make_soup(universe, "k_test1", "D2_x", rule);
  CHECK(diagonal == universe.load(source_path("tests/cases/searches/hex-D2x-catagolue.rle")));
  const std::map<std::string, int> later{
      {"D2_x", 160}, {"C2_1", 248}, {"C2_4", 254}, {"D4_x1", 370}, {"D4_x4", 350}};
  for (const auto& [symmetry, population] : later)
    CHECK(make_soup(universe, "k_test1", symmetry, rule).advance(10).population() == population);
  judge_by_settle({"hx", rule, "D4_x1"}, 5);
  for (const char* symmetry : {"C4_1", "D2_+1", "D4_+4", "iD8_1"}) {
    CHECK(has(refusal([&] { make_soup(universe, "a", symmetry, rule); }),
              "it has: C1 C2_1 C2_2 C2_4 D2_x D4_x1 D4_x4"));
    CHECK(has(refusal([&] { search_soups({"a", rule, symmetry}, {0, 1}); }), "lacks the symmetry"));
  }
  // A stored census gives the soups that it ran.
  const Census stored = Census::load(source_path("tests/stored/census-2-hexagonal.txt"));
  CHECK(present(settle(soup_of(universe, stored, 11))).lifespan == 119);
}

TEST_CASE("a symmetric soup has the symmetry that it is named for") {
  const Universe universe;
  for (const std::string& symmetry : soup_symmetries()) {
    const auto facts =
        describe_object({1, {}, make_soup(universe, "abc", symmetry, Rule::parse("B/S012345678"))});
    CHECK((facts ? facts->symmetry : "") == symmetry);
  }
}

TEST_CASE("spaceships on paper are put back in time to collide") {
  Random random(9);
  const Universe universe({.threads = 1});
  const Program life(Rule(), kernels()[0]);
  Budget budget(1 << 26);
  Tiles tiles(life, budget, Tiles::Record::kPopulation);
  Shapes shapes(life, budget);
  Fleet fleet(tiles, shapes);
  int steps_on_paper = 0;
  for (int round = 0; round < 60; ++round) {
    Pattern start = universe.from_cells(soup(random, {0, 0, 12, 12}));
    for (int ship = 0; ship < 6; ++ship) {
      const Pattern aimed =
          universe.parse(ship < 5 ? kGlider : "bo2bo$o$o3bo$4o!").advance(pick(random, 0, 3));
      const int away = pick(random, 40, 160);
      const Point place =
          ship < 5 ? Point{pick(random, -20, 20) - away, -away} : Point{2 * away, pick(random, -20, 20)};
      start = start | aimed.shifted(place).oriented(Orientation::all()[pick(random, 0, 7)]);
    }
    tiles.clear();
    tiles.toggle(spots_of(start));
    for (int step = 0; step < 100; ++step) {
      fleet.step();
      fleet.lift();
      steps_on_paper += fleet.population() > tiles.population() ? 1 : 0;
    }
    fleet.land_all();
    CHECK(tiles.cells() == spots_of(start.advance(800)));
  }
  CHECK(steps_on_paper > 3000);
}

TEST_CASE("a census is the sum of what settle finds") {
  judge_by_settle({"life"}, 60);
  judge_by_settle({"symmetric", Rule(), "D8_1"}, 20);
  judge_by_settle({"short", Rule(), "C1", 300}, 8);
  for (const char* rule :
       {"B36/S23", "B3678/S34678", "B36/S125", "B2-a/S12", "B2/S34H", "B0123478/S01234678", "B/S", "23/3/3"})
    judge_by_settle({"rules", Rule::parse(rule)}, 12);
}

TEST_CASE("the same rule with its states exchanged leaves the same objects") {
  CHECK(counts_of(search_soups({"dual", Rule::parse("B0123478/S01234678")}, {0, 100})) ==
        counts_of(search_soups({"dual"}, {0, 100})));
}

TEST_CASE("a steady population is not taken for the end") {
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  const Pattern block = universe.parse("2o$2o!");
  const Pattern ship = universe.parse("xq4_6frc");
  const Pattern shuttle = universe.parse("9bo$7bobo$6bobo$2o3bo2bo11b2o$2o4bobo11b2o$7bobo$9bo!");
  SoupRunner runner({"", Rule(), "C1", 20'000}, {.threads = 1});
  const auto agrees = [&](const Pattern& pattern) {
    const auto fate = runner.run(spots_of(pattern), {});
    const auto settled = settle(pattern, 20'000);
    if (!fate || !settled) return !fate && !settled;
    std::map<std::string, BigInt> counts;
    for (const std::uint32_t place : fate->objects) counts[runner.apgcodes()[place]] += 1;
    return settled->lifespan <= fate->settled_by && counts.size() == settled->census.size() &&
           std::ranges::all_of(settled->census, [&](const CensusEntry& entry) {
             return counts[entry.apgcode] == entry.count;
           });
  };
  for (int lane = -9; lane <= 9; ++lane) {
    CAPTURE(lane);
    CHECK(agrees(glider | block.shifted({700 + lane, 700})));
    CHECK(agrees(glider | glider.oriented({false, true, false}).shifted({400, lane})));
    CHECK(agrees(ship | ship.advance(1).shifted({lane, 8})));
    CHECK(agrees(glider | shuttle.shifted({60 + 2 * lane, 70})));
  }
  CHECK(agrees(glider | block.shifted({9000, 9000})));  // they meet only after the limit
}

TEST_CASE("a lifespan just within the limit counts, and one just beyond it does not") {
  const std::uint64_t lifespan = search_soups({"edge"}, {0, 1}).longest_lived.at(0).lifespan.value_or(0);
  CHECK(search_soups({"edge", Rule(), "C1", lifespan}, {0, 1}).unsettled.empty());
  CHECK(search_soups({"edge", Rule(), "C1", lifespan - 1}, {0, 1}).unsettled.list() ==
        std::vector<Range>{{0, 1}});
}

TEST_CASE("a soup that grows is listed, and gives its growth and its other ash") {
  const SoupSearch life{"k_test", Rule(), "C1", 20'000};
  const Census with_switch_engine = search_soups(life, {95'140, 10});
  CHECK(with_switch_engine.count() == 10);
  CHECK(with_switch_engine.unsettled.list() == std::vector<Range>{{95'146, 1}});
  const Census alone = search_soups(life, {95'146, 1});
  CHECK(counts_of(alone)["yl144_1_16_afb5f3db909e60548f086e22ee3353ac"] == 1);
  CHECK(counts_of(alone)["xp2_7"] > 0);
  CHECK(search_soups(life, {95'146, 1}, {{.engine = EngineKind::kHashlife}}) == alone);

  const Census replicator = search_soups({"z", Rule::parse("B36/S23")}, {342, 1});
  CHECK(replicator.unsettled.list() == std::vector<Range>{{342, 1}});
  CHECK(counts_of(replicator)["zz_REPLICATOR"] == 1);
  CHECK(counts_of(replicator)["xs4_33"] > 0);

  const Census exploded = search_soups({"seeds", Rule::parse("B2/S"), "C1", 100'000, 2000}, {5, 20});
  CHECK(exploded.unsettled.list() == std::vector<Range>{{5, 20}});
  CHECK(counts_of(exploded)["zz_QUADRATIC"] + counts_of(exploded)["zz_EXPLOSIVE"] == 20);
  CHECK(search_soups({"low", Rule(), "C1", 100'000, 50}, {0, 50}).objects.empty());
}

TEST_CASE("growing, long-lived, vanishing and large soups get Catagolue's rows") {
  const Universe universe;
  SoupRunner runner({"", Rule()}, {.threads = 1});
  const auto rows_of = [&](const Pattern& pattern) {
    std::vector<std::uint32_t> places;
    if (const auto fate = runner.run(spots_of(pattern), &places)) places = fate->notable_rows;
    std::string rows;
    for (const std::uint32_t place : places)
      rows += runner.apgcodes()[place].starts_with('x') ? "" : runner.apgcodes()[place] + " ";
    return rows;
  };
  CHECK(rows_of(universe.parse("4bo$3bobo2$2bo2bo$2b2o$2bo21$2o$2o!")) ==
        "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326 ");
  CHECK(rows_of(classic(universe, "guns/gosper-gun")) == "yl30_1_5_74055a5f5e513fd2e62fb8d6117d3f03 ");
  CHECK(rows_of(universe.parse("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!")) == "methuselah_29k ");  // Lidka
  CHECK(rows_of(universe.parse("o10bo$b4o6bo$2b2o7bo$10bo$8bobo!")).empty());  // Blom: 23,314 and 2,740
  CHECK(rows_of(universe.parse("6bo$2o$bo3b3o!")).empty());                    // diehard: 130
  const Pattern glider = universe.parse(kGlider);
  CHECK(rows_of(glider | universe.parse("2o$2o!").shifted({155, 154})) == "messless_6h ");
  Pattern blocks = universe.parse("2o$2o!");
  for (int bit = 0; bit < 10; ++bit) blocks = blocks | blocks.shifted({5 << bit, 0});
  CHECK(rows_of(blocks) == "megasized_40h ");
}

TEST_CASE("a census is the same on any engine") {
  const SoupSearch search{"engines", Rule(), "C1", 1000};
  CHECK(search_soups(search, {0, 10}, {{.engine = EngineKind::kHashlife}}) == search_soups(search, {0, 10}));
}

TEST_CASE("the commonest objects have their shares in Catagolue") {
  const Counts counts = counts_of(search_soups({"shares"}, {0, 3000}));
  double total = 0;
  for (const auto& entry : counts) total += static_cast<double>(entry.second);
  const std::map<std::string, double> percent{
      {"xs4_33", 30.89},    {"xp2_7", 28.68},     {"xs6_696", 16.37}, {"xq4_153", 8.782},
      {"xs7_2596", 4.829},  {"xs5_253", 4.465},   {"xs6_356", 3.076}, {"xs4_252", 0.9722},
      {"xs8_6996", 0.9457}, {"xs7_25ac", 0.3132}, {"xp2_7e", 0.2189}, {"xs12_g8o653z11", 0.1589}};
  for (const auto& [apgcode, share] : percent) {
    const double expected = total * share / 100;
    CHECK_MESSAGE(std::abs(static_cast<double>(counts.at(apgcode)) - expected) < 4 * std::sqrt(expected),
                  apgcode);
  }
}

TEST_CASE("searches that cannot be run are refused with the reason") {
  CHECK(has(refusal([] { search_soups({"a", Rule::parse("B3/S23:T64,64")}, {0, 1}); }), "open plane"));
  CHECK(has(refusal([] { search_soups({"a", Rule::parse("B03/S23")}, {0, 1}); }), "steady background"));
  CHECK(has(refusal([] { search_soups({"a", Rule::parse("LifeHistory")}, {0, 1}); }), "two states"));
  CHECK(has(refusal([] { search_soups({"a", Rule(), "C3"}, {0, 1}); }), "D8_4"));
  CHECK(has(refusal([] { search_soups({"a\nb"}, {0, 1}); }), "control characters"));
  CHECK(has(refusal([] { search_soups({"a"}, {~0ULL - 1, 5}); }), "2^63"));
  CHECK(has(refusal([] { search_soups({"a", Rule(), "C1", 1'000'000'000}, {0, 1}); }), "at most"));
}

}  // namespace
}  // namespace hashlife::test
