#include "hashlife/settle.hpp"

#include <bit>
#include <map>
#include <set>

#include "objects/separation.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

using Counts = std::map<std::string, BigInt>;

Settled settled(const Pattern& pattern, const BigInt& most = kDefaultMostLifespan) {
  return settle(pattern, most).value_or(Settled{-1, pattern, {}});
}

Counts by_name(const Settled& result) {
  Counts counts;
  for (const CensusEntry& entry : result.census)
    counts[entry.name.empty() ? entry.apgcode : entry.name] = entry.count;
  return counts;
}

struct Methuselah {
  std::string source;
  int lifespan;
  int population;
  std::vector<int> commonest;  // blocks, blinkers, beehives, gliders, loaves, boats, ships, tubs, ponds
  Counts others;
};

void check(const Pattern& pattern, const Methuselah& known) {
  CAPTURE(known.source);
  const Settled result = settled(pattern);
  CHECK(result.lifespan == known.lifespan);
  CHECK(result.ash.population() == known.population);
  if (known.commonest.empty()) return;
  const std::array names{"block", "blinker", "beehive", "glider", "loaf", "boat", "ship", "tub", "pond"};
  Counts expected = known.others;
  for (std::size_t i = 0; i < known.commonest.size(); ++i) {
    if (known.commonest[i] > 0) expected[names[i]] = known.commonest[i];
  }
  CHECK(by_name(result) == expected);
}

TEST_CASE("published lifespans and censuses") {
  const std::vector<int> rabbits{109, 136, 65, 40, 18, 18, 7, 4, 3};
  for (const Methuselah& known : std::vector<Methuselah>{
           {"2b2o$3o$bo!", 103, 15, {3, 1}},
           {"o$obo$3o$2bo!", 128, 24},
           {"6bo$2o$bo3b3o!", 130, 0},
           {"ob2o$3o$bo!", 148, 28, {3, 0, 0, 2, 0, 0, 1}},
           {"3o$obo$obo!", 173, 55, {6, 5, 0, 0, 0, 0, 0, 0, 2}},
           {"3o2$bo$bo$bo!", 243, 46},
           {kRPentomino, 1103, 116, {8, 4, 4, 6, 1, 1, 1}},
           {"bo$3bo$2o2b3o!", 5206, 633, {34, 41, 30, 13, 5, 8, 3, 0, 2}, {{"barge", 2}, {"mango", 1}}},
           {"o3b3o$3o2bo$bo!", 17331, 1744, rabbits, {{"toad", 2}}},
           {"o5bo$2bo3bo$2bo2bobo$bobo!", 17332, 1744, rabbits, {{"toad", 2}}},
           {"o10bo$b4o6bo$2b2o7bo$10bo$8bobo!", 23314, 2740},
           {"4b3o$3bo$o5bo$b2o2bobo$bobo!",
            23334,
            2898,
            {207, 171, 115, 70, 32, 23, 12, 7, 4},
            {{"long boat", 2}, {"beacon", 2}, {"toad", 1}, {"LWSS", 1}}},
           {"bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!",
            29055,
            1625,
            {102, 135, 57, 28, 18, 15, 6, 2, 5},
            {{"ship-tie", 2}, {"toad", 1}, {"beacon", 1}, {"long boat", 1}}}}) {
    check(Universe().parse(known.source), known);
  }
}

TEST_CASE("the lifespan and ash of a pattern of Golly's" * needs_golly()) {
  for (const Methuselah& known : std::vector<Methuselah>{{"Miscellaneous/die658.rle", 658, 0},
                                                         {"Methuselahs/justyna.rle", 26458, 3548},
                                                         {"Methuselahs/iwona.rle", 28786, 3091}}) {
    check(Universe().load(golly_patterns() / "Life" / known.source), known);
  }
}

TEST_CASE("objects on a collision course are not settled, however far apart; a near miss is") {
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  const Pattern block = universe.parse("2o$2o!");
  const BigInt far = parse_count("1e20");
  int hits = 0;
  for (int lane = -9; lane <= 9; ++lane) {
    const Pattern near = block.shifted({20 + lane, 20});
    const bool misses = (glider | near).advance(400) == (glider.advance(400) | near);
    hits += misses ? 0 : 1;
    CAPTURE(lane);
    CHECK(settled(glider | block.shifted({far + lane, far}), 100).lifespan == (misses ? 0 : -1));
    if (!misses && lane % 4 == 0)
      CHECK(settled(glider | block.shifted({far + lane, far}), far * 5).lifespan ==
            settled(glider | near).lifespan + (far - 20) * 4);
  }
  CHECK(hits == 12);
}

TEST_CASE("growth is not settled, and nor is a lifespan beyond the most") {
  const Universe universe;
  CHECK_FALSE(settle(classic(universe, "guns/gosper-gun")));
  CHECK_FALSE(settle(classic(universe, "puffers/puffer-train"), 10000));
  CHECK_FALSE(settle(universe.parse(kRPentomino), 1102));
  CHECK(settled(universe.parse(kRPentomino), 1103).lifespan == 1103);
  CHECK_THROWS_AS(settle(universe.parse("[[1]]")), InputError);
}

TEST_CASE("pseudo-objects count as their parts") {
  const Universe universe;
  CHECK(by_name(settled(universe.parse("xs8_rr"))) == Counts{{"block", 2}});
  CHECK(by_name(settled(universe.parse("xs12_g8o653z11"))) == Counts{{"ship-tie", 1}});
  CHECK(by_name(settled(universe.parse("3o$bo!"))) == Counts{{"blinker", 4}});
  CHECK(by_name(settled(classic(universe, "oscillators/pulsar"))) == Counts{{"pulsar", 1}});
  CHECK(by_name(settled(universe.parse("xs6_39c"))) == Counts{{"aircraft carrier", 1}});
  const Pattern ship = classic(universe, "spaceships/lwss");
  CHECK(by_name(settled(ship | ship.shifted({0, 7}) | ship.shifted({8, 0}))) == Counts{{"LWSS", 3}});
}

// Every still life of up to `most` cells that fits in 8 rows of 8, built a row at a time.
void find_still_lifes(std::vector<unsigned>& rows, int most, std::set<std::vector<unsigned>>& found) {
  static const Rule life;
  const auto is_still = [&](unsigned above, unsigned row, unsigned below) {
    for (int x = 0; x < 10; ++x) {
      const auto three = [&](unsigned bits) { return (bits << 2 >> x) & 7U; };
      const unsigned block = three(above) << 6 | three(row) << 3 | three(below);
      if (life.table()[block] != ((block & Rule::kCentre) != 0)) return false;
    }
    return true;
  };
  const std::size_t n = rows.size();
  if (n > 2 && rows[n - 1] == 0 && rows[n - 2] == 0) return void(found.insert(rows));
  for (unsigned next = n == 2 ? 1 : 0; next < (n < 10 ? 256U : 1U); ++next) {
    if (std::popcount(next) > most || !is_still(rows[n - 2], rows[n - 1], next)) continue;
    rows.push_back(next);
    find_still_lifes(rows, most - std::popcount(next), found);
    rows.pop_back();
  }
}

TEST_CASE("strict still lifes are counted as in OEIS A019473") {
  std::vector<unsigned> rows{0, 0};
  std::set<std::vector<unsigned>> found;
  find_still_lifes(rows, 9, found);
  std::set<Spots> shapes;
  for (const std::vector<unsigned>& still : found) {
    Spots cells;
    for (std::size_t i = 0; i < 8 * still.size(); ++i) {
      if (((still[i / 8] >> (i % 8)) & 1U) != 0) cells.push_back(spot_at(i % 8, i / 8, 1));
    }
    shapes.insert(shape_of(cells));
  }
  std::array<std::set<std::string>, 10> strict;
  const Lattice lattice{Rule()};
  for (const Spots& shape : shapes) {
    const std::vector<Object> parts = separate({{shape}, {}}, Rule(), Budget(0));
    if (parts.size() == 1) strict[shape.size()].insert(parts[0].apgcode(lattice));
  }
  const std::array<std::size_t, 10> published{0, 0, 0, 0, 2, 1, 5, 4, 9, 10};
  for (std::size_t cells = 4; cells < 10; ++cells) CHECK(strict[cells].size() == published[cells]);
}

}  // namespace
}  // namespace hashlife::test
