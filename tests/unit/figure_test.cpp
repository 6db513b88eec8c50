#include "hashlife/figure.hpp"

#include <cmath>

#include "plain/plain.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

std::vector<Colour> pixel_colours(const Picture& picture) {
  std::vector<Colour> colours;
  colours.reserve(picture.shades.size());
  for (const std::uint8_t shade : picture.shades) colours.push_back(picture.palette.at(shade));
  return colours;
}

// The states of each cell that is ever alive, generation by generation, from the plain stepper.
std::map<Point, std::vector<unsigned>> lives_of_cells(const Pattern& pattern, std::size_t generations) {
  std::map<Point, std::vector<unsigned>> lives;
  std::vector<Cell> cells = pattern.state_cells();
  for (std::size_t generation = 0; generation < generations; ++generation) {
    for (const Cell& cell : cells) {
      if (pattern.rule().is_alive(cell.state))
        lives.try_emplace(cell.place, generations).first->second[generation] = cell.state;
    }
    cells = plain_step_states(cells, pattern.rule(), generation);
  }
  return lives;
}

TEST_CASE("a figure with no style is the plain picture") {
  Random random(31);
  const Universe universe;
  for (const char* const rule : {"B3/S23", "LifeHistory", "345/2/4"}) {
    const Pattern pattern =
        universe.from_cells(soup(random, {-20, -9, 50, 30}), Rule::parse(rule)).advance(5);
    for (const char* const zoom : {"1/4", "1", "3", "7"}) {
      const Framing framing{.size = Framing::Size{101, 67}, .zoom = zoom};
      CHECK(pixel_colours(Figure({{pattern}}, {}, framing).picture()) ==
            pixel_colours(render(pattern, framing.of({&pattern, 1}))));
    }
  }
}

TEST_CASE("an arrow points at its cell, wherever that is and whatever its shape") {
  const Universe universe;
  const BigInt far = parse_count("2^70");
  for (const Point& cell : {Point{3, 4}, Point{-8, -5}, Point{far, far + 1}}) {
    for (const Style& style :
         {Style{.colours = {{"cells", "blue"}, {"highlight", "red"}}},
          Style{.colours = {{"cells", "blue"}, {"highlight", "red"}}, .hexagonal = true}}) {
      const Panel panel{.pattern = universe.from_cells(Cells{cell}),
                        .callouts = {.arrows = {{cell - Point{5, 0}, cell}}}};
      const Picture picture = Figure({panel}, style, {.zoom = "12"}, Figure::Layout::kGallery).picture();
      const std::vector<Colour> pixels = pixel_colours(picture);
      // Along the shaft, the cell starts where the thin tip ends.
      const auto shaft = std::ranges::search_n(pixels, 40, Colour{255, 0, 0});
      REQUIRE(!shaft.empty());
      const auto beyond = std::find(shaft.begin(), pixels.end(), Colour{0, 0, 255}) - shaft.begin();
      CHECK(std::abs(beyond - (5 * 12 - 6)) <= 2);
    }
  }
}

TEST_CASE("an envelope holds what the plain stepper ever made alive") {
  Random random(32);
  const Universe universe;
  std::vector<std::string> rules{"B3/S23:T12,12", "B3/S23:K12*,12", "LifeHistory",
                                 "345/2/4",       "B2/S34H",        "B03/S23"};
  while (rules.size() < 20) rules.push_back(random_rule(random));
  for (const std::string& rule : rules) {
    const Pattern pattern = universe.from_cells(soup(random, {-4, -4, 8, 8}), Rule::parse(rule));
    Cells expected;
    for (const auto& [cell, life] : lives_of_cells(pattern, 10)) expected.push_back(cell);
    CHECK_MESSAGE(envelope_of(pattern, 9).cells() == expected, rule);
  }
  // A glider's track is a band that gains as many cells in each period.
  const Pattern glider = universe.parse(kGlider);
  CHECK(envelope_of(glider, parse_count("4e12") + 4).population() -
            envelope_of(glider, parse_count("4e12")).population() ==
        envelope_of(glider, 44).population() - envelope_of(glider, 40).population());
}

TEST_CASE("each cell of an oscillator has its own least period") {
  const Universe universe;
  const Pattern pattern = universe.parse("xp15_4r4z4r4") | universe.parse("3o!").shifted({20, 0}) |
                          universe.parse("xp8_gk2gb3z11").shifted({0, 30});
  constexpr unsigned kPeriod = 120;
  std::map<unsigned, Cells> expected;
  for (const auto& [cell, life] : lives_of_cells(pattern, std::size_t{2} * kPeriod)) {
    unsigned period = 1;
    while (!std::equal(life.begin() + period, life.end(), life.begin())) ++period;
    expected[period].push_back(cell);
  }
  std::map<unsigned, Cells> found;
  for (const CellPeriod& part : cell_periods(pattern)) found[part.period] = part.cells.cells();
  CHECK(found == expected);
  CHECK(found.size() >= 4);
  CHECK(has(refusal([&] { cell_periods(universe.parse(kGlider)); }), "this moves"));
  CHECK(has(refusal([&] { cell_periods(universe.parse("2o$o!")); }), "settles only at generation 1"));
}

TEST_CASE("hexagons that are neighbours in the rule touch in the picture") {
  const Universe universe;
  const auto middle_of = [&](const Point& cell) {
    const Framing framing{.window = Rect{-3, -3, 7, 7}, .zoom = "20"};
    const Style style{.theme = Style::Theme::kLight, .hexagonal = true};
    const Picture picture = Figure({{universe.from_cells({&cell, 1})}}, style, framing).picture();
    std::array<double, 3> sums{};
    for (unsigned y = 0; y < picture.height; ++y) {
      for (unsigned x = 0; x < picture.width; ++x) {
        if (picture.palette[picture.shades[y * picture.width + x]] == Colour{})
          sums = {sums[0] + x, sums[1] + y, sums[2] + 1};
      }
    }
    return std::pair(sums[0] / sums[2], sums[1] / sums[2]);
  };
  const unsigned neighbours = Rule::parse("B2/S34H").neighbours();
  for (const Point& from : {Point{0, 0}, Point{0, -1}}) {
    const auto [x, y] = middle_of(from);
    for (int i = 0; i < 9; ++i) {
      const auto [other_x, other_y] = middle_of(from + Point{i % 3 - 1, i / 3 - 1});
      const bool touches = std::abs(std::hypot(other_x - x, other_y - y) - 20) < 1;
      CHECK(touches == ((neighbours >> (8 - i) & 1U) != 0));
    }
  }
}

TEST_CASE("a figure that cannot be drawn is refused with its cause") {
  const Pattern glider = Universe().parse(kGlider);
  const auto cause = [&](const Style& style, const std::string& zoom = "") {
    return refusal([&] { Figure({{glider}}, style, {.zoom = zoom}).size(); });
  };
  CHECK(has(cause({.colours = {{"1", "\"/><script>"}}}), "is not a colour"));
  CHECK(has(cause({.colours = {{"2", "red"}}}), "from 0 to 1"));
  CHECK(has(cause({.grid_lines = true}, "2"), "4 or more pixels"));
  CHECK(has(refusal([&] { contact_sheet(std::vector<Panel>(999, {glider}), {}, 1); }), "16,384"));
}

}  // namespace
}  // namespace hashlife::test
