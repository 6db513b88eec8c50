#include "hashlife/render.hpp"

#include <set>
#include <thread>

#include "support/support.hpp"

namespace hashlife::test {
namespace {

TEST_CASE("a pixel is lit exactly if it holds a cell, and brighter if it holds more") {
  Random random(19);
  const Universe universe;
  for (unsigned shrink = 0; shrink < 7; ++shrink) {
    const Point far{parse_count("1e30"), -parse_count("1e20")};
    const Pattern pattern = universe.from_cells(soup(random, {-60, -50, 130, 90}, 8)).shifted(far);
    const Viewport view{far + Point{pick(random, -70, -20), pick(random, -70, -20)}, 13, 9, shrink, 1};
    const Picture picture = render(pattern, view);
    std::vector<int> counts(picture.shades.size());
    for (const Point& cell : pattern.cropped(view.area()).shifted(-view.corner).cells())
      ++counts[((cell.y >> shrink) * 13 + (cell.x >> shrink)).low_bits()];
    for (std::size_t i = 1; i < counts.size(); ++i) {
      CHECK((picture.shades[i] >= 64) == (counts[i] > 0));
      if (counts[i] > counts[i - 1] + 1) CHECK(picture.shades[i] >= picture.shades[i - 1]);
    }
  }
}

TEST_CASE("a lone cell shows beside a solid square, in a view 10^900 wide") {
  const Universe universe;
  const BigInt side = parse_count("1e900");
  const Pattern pattern =
      universe.filled({0, 0, side / 4, side / 4}) | universe.parse("o!").shifted({side - 1, side - 1});
  const Viewport view = Viewport::fitting({0, 0, side, side}, 40, 40).sized_to({0, 0, side, side});
  const Picture picture = render(pattern, view);
  CHECK(picture.shades.front() == 255);
  CHECK(picture.shades.back() >= 64);
  CHECK(picture.shades[picture.width - 1] == 0);
}

TEST_CASE("a scene draws the squares of the aligned view, on either side of the origin") {
  Random random(20);
  const Universe universe;
  for (int round = 0; round < 200; ++round) {
    const Point far = round % 3 == 0 ? Point{-parse_count("1e30"), parse_count("1e20")} : Point{};
    const Pattern pattern = universe.from_cells(soup(random, {-40, -30, 70, 50}, 5)).shifted(far);
    const auto shrink = static_cast<unsigned>(round % 10 == 9 ? 200 : round % 10);
    const Viewport view{far + Point{pick(random, -60, 20), pick(random, -60, 20)}, 21, 18, shrink, 1};
    const Rect area = view.aligned().area();
    CHECK(Rect{area.x, area.y, area.width / 21, area.height / 18}.contains(view.corner));
    std::vector<bool> expected(21 * 18);
    for (const Point& cell : pattern.cells()) {
      if (area.contains(cell))
        expected[(((cell.y - area.y) >> shrink) * 21 + ((cell.x - area.x) >> shrink)).low_bits()] = true;
    }
    const Picture picture = Scene(pattern).render(view);
    CHECK(std::vector<bool>(picture.shades.begin(), picture.shades.end()) == expected);
  }
}

TEST_CASE("a scene is charged to its universe, and is drawn while that is busy") {
  const Universe universe;
  const Pattern glider = universe.parse(kGlider);
  const std::size_t before = universe.stats().memory;
  const Scene scene(glider);
  CHECK(universe.stats().memory > before);
  std::string drawn;
  const auto draw = [&](const Pattern&) {
    universe.collect();
    std::thread([&] { drawn = scene.render({{0, 0}, 3, 3}).text(); }).join();
  };
  glider.advance(1000, {.reached = draw});
  CHECK(drawn == " ▀▄\n▀▀▀\n");
}

TEST_CASE(
    "each cell of a many-state pattern has its state's colour, and each larger pixel a state within it") {
  Random random(21);
  const Universe universe;
  for (const char* name : {"345/2/3", "LifeHistory", "345/2/16", "345/2/17", "345/2/256"}) {
    const Rule rule = Rule::parse(name);
    const unsigned shades = 255 / (rule.states() - 1);
    std::vector<Cell> cells;
    for (const Point& place : soup(random, {-50, -40, 90, 70}, 10))
      cells.push_back(
          {place, static_cast<std::uint8_t>(pick(random, 1, static_cast<int>(rule.states()) - 1))});
    const Pattern pattern = universe.from_states(cells, rule);
    for (unsigned shrink = 0; shrink < 8; ++shrink) {
      const Viewport view{{pick(random, -45, -5), pick(random, -45, -5)}, 30, 20, shrink, 1};
      std::vector<std::set<unsigned>> states(30 * 20);
      for (const Cell& cell : cells) {
        const Point at = cell.place - view.corner;
        if (view.area().contains(cell.place))
          states[((at.y >> shrink) * 30 + (at.x >> shrink)).low_bits()].insert(cell.state);
      }
      const Picture picture = render(pattern, view);
      for (std::size_t i = 0; i < states.size(); ++i) {
        const unsigned state = (picture.shades[i] + shades - 1) / shades;
        CHECK((states[i].empty() ? state == 0 : states[i].contains(state)));
        CHECK(rule.is_alive(state) ==
              std::ranges::any_of(states[i], [&](unsigned s) { return rule.is_alive(s); }));
        if (shrink == 0) CHECK(picture.palette[picture.shades[i]] == rule.colours()[state]);
      }
    }
  }
}

TEST_CASE("a packed picture has its runs of zeros counted") {
  Picture picture{600, 1, std::vector<std::uint8_t>(600)};
  picture.shades[1] = picture.shades[2] = picture.shades[599] = 7;
  CHECK(picture.packed() == std::string("\0\1\7\7\0\xff\0\xff\0\x56\7", 11));
}

}  // namespace
}  // namespace hashlife::test
