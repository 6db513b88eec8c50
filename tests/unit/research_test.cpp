#include <algorithm>

#include "events/tree_survey.hpp"
#include "hashlife/chart.hpp"
#include "hashlife/compare.hpp"
#include "hashlife/find.hpp"
#include "hashlife/metafy.hpp"
#include "hashlife/series.hpp"
#include "pattern/access.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

std::vector<Sample> samples(const Pattern& pattern, const BigInt& generations, const SeriesOptions& options) {
  std::vector<Sample> taken;
  series(pattern, generations, options, [&](const Sample& sample) { taken.push_back(sample); });
  return taken;
}

TEST_CASE("a series matches jumps, in any rule, place and spacing, and under a tiny cap") {
  Random random(16);
  for (int round = 0; round < 30; ++round) {
    const Universe universe({.memory = round % 5 == 0 ? std::size_t{700} << 10 : 0});
    const Rule rule = Rule::parse(
        round % 5 == 0 ? "B3/S23" : random_rule(random, round % 3 == 0) + (round % 7 == 0 ? ":T0,40" : ""));
    const BigInt x = round % 6 == 1 ? parse_count("1e25") : pick(random, -90, 60);
    const Pattern start =
        universe.from_cells(soup(random, {x, -15, pick(random, 1, 40), 30}), rule).with_generation(round);
    const int generations = pick(random, 0, round % 5 == 0 ? 900 : 70);
    const int every = round % 2 == 0 ? 1 : pick(random, 2, 80);
    const std::vector<Sample> taken = samples(start, generations, {.every = every});
    REQUIRE(taken.size() == (generations + every - 1) / every + 1);
    const Pattern roomy = Universe().adopt(start);
    for (std::size_t i = 0; i < taken.size(); ++i) {
      const Pattern expected = roomy.advance(std::min<BigInt>(i * every, generations));
      REQUIRE(taken[i].generation == expected.generation());
      REQUIRE(taken[i].population == expected.population());
      REQUIRE(taken[i].bounds == expected.bounds());
    }
  }
}

TEST_CASE("the survey of a tree matches jumps, through collections") {
  Random random(17);
  for (int round = 0; round < 12; ++round) {
    const Universe universe;
    const Access access(universe);
    const Rule rule = Rule::parse(round % 2 == 0 ? "B3/S23" : random_rule(random));
    const std::shared_ptr<const Program> program = access.program(rule);
    TreeSurvey tree(access.store(), *program);
    Pattern now = universe.from_cells(
        soup(random, {pick(random, -90, 60), round * 1'000'000'007LL - 20, 40, 30}), rule);
    for (int stretch = 0; stretch < 4; ++stretch) {
      if (stretch == 2) collect(access.store(), 0);
      for (const auto& [population, box] : tree.take(root_of(now))) {
        now = now.advance(1);
        REQUIRE(now.population() == population);
        REQUIRE((population == 0 || now.bounds() == Rect{box.left, box.top, box.width(), box.height()}));
      }
    }
  }
}

TEST_CASE("published peaks") {
  const auto peak = [](const char* rle, int generations) {
    return std::ranges::max(samples(Universe().parse(rle), generations, {}), {}, &Sample::population);
  };
  CHECK(peak(kRPentomino, 1103).generation == 821);
  CHECK(peak("bo$3bo$2o2b3o!", 5206).population == 1057);
  CHECK(peak("bo$obo$bo8$8bo$6bobo$5b2obo2$4b3o!", 29055).generation == 24153);
}

TEST_CASE("the growth exponent is 0 for a glider, 1 for a gun and 2 for a spacefiller") {
  const Universe universe;
  const std::array patterns{universe.parse(kGlider), classic(universe, "guns/gosper-gun"),
                            universe.parse("o!").with_rule(Rule::parse("B12345678/S012345678"))};
  for (std::size_t power = 0; power < patterns.size(); ++power) {
    GrowthPlot plot(0, 1000000, true);
    const std::vector<Sample> taken = samples(patterns[power], 1000000, {.logarithmic = true});
    for (const Sample& sample : taken) plot.add(sample);
    CHECK(taken.size() == 61);
    CHECK(plot.exponent().value_or(-1) == doctest::Approx(power).epsilon(0.001));
    CHECK(has(plot.svg("<b>\xff"), ">&lt;b&gt;?<"));
  }
}

TEST_CASE("the move between two patterns is found, and only if it is allowed") {
  const Pattern acorn = classic(Universe(), "methuselahs/acorn");
  for (const Orientation orientation : Orientation::all()) {
    const Point by{parse_count("1e40"), -3};
    const Pattern image = acorn.oriented(orientation).shifted(by);
    const Move move = find_move(acorn, image, UpTo::kSymmetry).value_or(Move{});
    CHECK(move.orientation == orientation);
    CHECK(move.shift == by);
    CHECK(find_move(acorn, image, UpTo::kShift).has_value() == (orientation == Orientation{}));
    CHECK_FALSE(find_move(acorn, image, UpTo::kNothing));
  }
}

TEST_CASE("find matches a search of every place, for needles within and beyond a leaf") {
  Random random(17);
  const Universe universe;
  for (int round = 0; round < 25; ++round) {
    const int side = round % 2 == 0 ? 3 : 20;
    Cells shape = soup(random, {0, 0, side, side}, 150 / side);
    shape.insert(shape.end(), {{0, 1}, {1, 0}});
    const Pattern needle = universe.from_cells(shape);
    Pattern field = universe.from_cells(soup(random, {-40, -40, 80, 80}, 1));
    for (int copy = 0; copy < 6; ++copy)
      field = field | needle.shifted({pick(random, -50, 40), pick(random, -50, 40)});
    const int margin = round % 3;
    const Cells cells = field.cells();
    const Cells wanted = needle.cells();
    Cells expected;
    for (const Point& cell : cells) {
      const Point corner = cell - wanted[0];
      const auto is_own = [&](const Point& other) {
        return std::ranges::binary_search(wanted, other - corner);
      };
      const auto is_clear = [&](const Point& own) {
        const Rect near = Rect{own.x, own.y, 1, 1}.moved(corner).grown(margin);
        return std::ranges::none_of(
            cells, [&](const Point& other) { return near.contains(other) && !is_own(other); });
      };
      if (std::ranges::count_if(cells, is_own) == std::ssize(wanted) && std::ranges::all_of(wanted, is_clear))
        expected.push_back(corner);
    }
    const Found found = find(field, needle, {.margin = static_cast<unsigned>(margin)});
    CHECK(found.count == expected.size());
    if (!expected.empty()) CHECK(found.by_form.at(0).corners.cells() == expected);
  }
}

TEST_CASE("10^15 gliders are counted and removed, and a replacement turns with its match") {
  const Universe universe;
  const Pattern gun = classic(universe, "guns/gosper-gun");
  const Pattern glider = universe.parse(kGlider);
  const Pattern later = gun.advance(parse_count("3e16"));
  const Found found = find(later, glider, {.any_orientation = true, .any_phase = true});
  CHECK(found.count == parse_count("1e15"));
  CHECK(replace(later, found, glider, universe.from_cells({})) == gun);

  const Move move{{true, true, false}, {100, -7}};
  const Pattern pair = glider | glider.shifted({0, 9});
  const Pattern one = move(glider.advance(1));
  CHECK(replace(one, find(one, glider, {.any_orientation = true, .any_phase = true}), glider, pair) ==
        move(pair.advance(1)));
}

TEST_CASE("metafy puts each tile where its cell was, for tiles smaller and larger than a leaf") {
  Random random(18);
  const Universe universe;
  for (const int side : {1, 2, 8, 16, 64}) {
    const Pattern corner = universe.parse("o!");
    const Pattern on = corner | universe.from_cells(soup(random, {0, 0, side, side}, 20));
    const Pattern off = universe.from_cells(soup(random, {0, 0, side, side}, 5));
    const Rect area{-19, -2, 22, 5};
    const Pattern pattern = universe.from_cells(soup(random, area));
    Pattern expected = universe.from_cells({});
    for (const Point& cell : universe.filled(area).cells())
      expected = expected | (pattern.alive(cell) ? on : off).shifted({cell.x * side, cell.y * side});
    CHECK(metafy(pattern, off.shifted({7, 7}), on.shifted({7, 7}), {.area = area, .side = side}) == expected);
  }
  const Pattern triangle = universe.parse("2o$o!");
  CHECK(metafy(triangle, universe.from_cells({}), triangle, {.times = 99}).population() ==
        parse_count("3^100"));
  CHECK_THROWS_AS(metafy(triangle, triangle, triangle, {.side = 3}), InputError);
}

TEST_CASE("metafy gives the tiles' rule, and refuses a pattern whose rule they do not follow") {
  const Universe universe;
  const Rule parity = Rule::parse("B1357/S1357");
  const Pattern off = universe.from_cells({}, parity);
  const Pattern on = universe.parse("2o$2o!").with_rule(parity);
  const Pattern glider = universe.parse(kGlider);
  CHECK(has(refusal([&] { metafy(glider, off, on); }), "not seen to follow"));
  // A single cell acts out its own rule.
  const Pattern cell = universe.parse("o!").with_rule(Rule::parse("B36/S23"));
  CHECK(has(refusal([&] { metafy(glider, cell.cropped({}), cell); }), "the tiles follow B36/S23"));
  const Pattern corner = universe.parse("o!").with_rule(parity);
  const Pattern torus = glider.with_rule(parity.on(Grid::parse("T7+2,6")));
  const Pattern meta = metafy(torus, off, corner, {.side = 4});
  CHECK(meta.rule().name() == "B1357/S1357:T28+8,24");
  CHECK(meta.advance(4 * 9) == metafy(torus.advance(9), off, corner, {.side = 4}));
  CHECK(has(refusal([&] { metafy(torus.with_rule(parity.on(Grid::parse("S9"))), off, on); }), "twisted"));
}

TEST_CASE("demetafy undoes metafy, wherever the tiles stand, and refuses other tiles") {
  const Universe universe;
  Random random(9);
  for (const int side : {8, 16, 64}) {
    const Pattern frame =
        universe.filled({0, 0, side, 1}) | universe.from_cells(soup(random, {0, 0, side, side}));
    const Pattern on = frame ^ universe.filled({2, 2, 5, 5});
    const Pattern small = universe.from_cells(soup(random, {-20, -7, 45, 33}));
    const Pattern large = metafy(small, frame, on);
    CHECK(demetafy(large, frame, on) == small);
    CHECK(demetafy(large.shifted({3 + 5 * side, -2}), frame, on) == small.shifted({5, 0}));
    CHECK(has(refusal([&] { demetafy(large | universe.filled({0, 0, side, side}), frame, on); }),
              "not made of"));
  }
  const Pattern torus = universe.parse(kGlider).with_rule(Rule::parse("B1357/S02468:T7,5"));
  const Pattern corner = universe.parse("o!").with_rule(torus.rule().on({}));
  const Pattern large = metafy(torus, corner.cropped({}), corner, {.side = 4});
  const Pattern back = demetafy(large.advance(4 * 9), corner.cropped({}), corner, 4);
  CHECK((back == torus.advance(9) && back.rule() == torus.rule()));
}

TEST_CASE("metafy finds the rule that OTCA metapixels are set to" * needs_golly()) {
  const Universe universe;
  const auto tile = [&](const std::string& file, int x) {
    const Pattern all = universe.load(golly_patterns() / "HashLife" / file);
    return at_origin(all.cropped({2048 * x, 1, 2048, 2048}));
  };
  const Pattern off = tile("metapixel-galaxy.mc.gz", 0);
  const Pattern on = tile("metapixel-galaxy.mc.gz", 2);
  const Pattern glider = universe.parse(kGlider);
  CHECK(metafy(glider, off, on).population() == 593'927);
  CHECK(has(refusal([&] { metafy(glider.with_rule(Rule::parse("HighLife")), off, on); }), "follow B3/S23"));
  // The cells that hold the rule are the same whether a tile is on or off.
  const Pattern setting = off ^ tile("metapixel-parity64.mc.gz", 0);
  CHECK(has(refusal([&] { metafy(glider, off ^ setting, on ^ setting); }), "the tiles follow"));
  CHECK(metafy(glider.with_rule(Rule::parse("B13/S13V")), off ^ setting, on ^ setting).rule() == Rule());

  const Pattern large = metafy(glider, off, on, {.area = Rect{-2, -2, 9, 9}}).shifted({300, -41});
  const Pattern small = demetafy(large.advance(35'328 * 7), off, on);
  CHECK((small == glider.advance(7) && small.generation() == 7 && small.rule() == Rule()));
  CHECK(has(refusal([&] { demetafy(large.advance(5), off, on); }), "run the pattern to 35,328"));
  const Pattern parity = universe.load(golly_patterns() / "HashLife" / "metapixel-parity64.mc.gz");
  CHECK(demetafy(parity, off, on).rule() == Rule::parse("B/S012345678"));
}

}  // namespace
}  // namespace hashlife::test
