#include <algorithm>
#include <iterator>

#include "hashlife/board.hpp"
#include "support/support.hpp"

namespace hashlife::test {
namespace {

BigInt far_away(Random& random) {
  const BigInt distance = BigInt::power_of_two(std::array{0, 4, 5, 31, 32, 63, 64, 200}[pick(random, 0, 7)]);
  return (pick(random, 0, 1) == 0 ? distance : -distance) + pick(random, -40, 8);
}

Cells mapped(Cells cells, const std::function<Point(const Point&)>& map) {
  std::ranges::transform(cells, cells.begin(), map);
  std::ranges::sort(cells);
  return cells;
}

TEST_CASE("operations on trees agree with operations on lists of cells, anywhere") {
  Random random(2);
  const Universe universe;
  for (int round = 0; round < 150; ++round) {
    const Rect area{far_away(random), far_away(random), pick(random, 1, 70), pick(random, 1, 70)};
    const Rect window{area.x + pick(random, -9, 40), area.y + pick(random, -9, 40), pick(random, 0, 60),
                      pick(random, 0, 60)};
    const Cells cells = soup(random, area, pick(random, 1, 60));
    const Cells others = soup(random, window);
    const Pattern a = universe.from_cells(cells);
    const Pattern b = universe.from_cells(others);
    REQUIRE(a.cells() == cells);
    CHECK(a.population() == cells.size());
    CHECK(a.alive(window.corner()) == std::ranges::binary_search(cells, window.corner()));
    std::optional<Rect> box;
    for (const Point& cell : cells)
      box = box.value_or(Rect{cell.x, cell.y, 1, 1}).joined({cell.x, cell.y, 1, 1});
    CHECK(a.bounds() == box);

    const Point by{far_away(random), far_away(random)};
    CHECK(a.shifted(by) == universe.from_cells(mapped(cells, [&](const Point& cell) { return cell + by; })));
    const Orientation turn{round % 2 == 1, round % 4 >= 2, round % 8 >= 4};
    CHECK(a.oriented(turn).cells() == mapped(cells, turn));

    std::array<Cells, 4> expected;
    std::ranges::copy_if(cells, std::back_inserter(expected[0]),
                         [&](const Point& cell) { return window.contains(cell); });
    std::ranges::set_union(cells, others, std::back_inserter(expected[1]));
    std::ranges::set_intersection(cells, others, std::back_inserter(expected[2]));
    std::ranges::set_difference(cells, others, std::back_inserter(expected[3]));
    CHECK(a.cropped(window).cells() == expected[0]);
    CHECK((a | b).cells() == expected[1]);
    CHECK((a & b).cells() == expected[2]);
    CHECK((a - b).cells() == expected[3]);
    CHECK((a ^ b) == ((a | b) - (a & b)));
  }
}

TEST_CASE("the digest is the documented sum") {
  // Worked out apart from this program, from the formula in docs/formats.md.
  const Universe universe;
  CHECK(universe.parse(kGlider).digest() == "25a1c32989f7b4c103a7e7daa8655f30");
  CHECK(universe.parse(kGlider).shifted({-parse_count("1e30"), 7}).digest() ==
        "2189ebf8ba0ae1d80a8852f969db8621");
  CHECK(universe.from_cells({}).digest() == std::string(32, '0'));
}

TEST_CASE("patterns outlive their universe's handle, survive collection, and compare across universes") {
  const Pattern glider = Universe().parse(kGlider);
  const Pattern later = glider.advance(400);
  glider.universe().collect();
  CHECK(later == Universe().parse(kGlider).shifted({100, 100}));
  CHECK(later != glider);
  CHECK(later.generation() == 400);
}

TEST_CASE("a board is advanced in place") {
  using Board = std::vector<std::vector<int>>;
  const auto after = [](Board board, int generations) {
    advance_board(board, generations);
    return board;
  };
  CHECK(after({{0, 1, 0}, {0, 0, 1}, {1, 1, 1}, {0, 0, 0}}, 1) ==
        Board{{0, 0, 0}, {1, 0, 1}, {0, 1, 1}, {0, 1, 0}});
  const Board beam{{1, 1, 1}, {0, 1, 0}, {1, 1, 1}};
  CHECK(after(beam, 1) == Board{{1, 1, 1}, {0, 0, 0}, {1, 1, 1}});
  CHECK(after(beam, 2) == Board{{0, 1, 0}, {0, 0, 0}, {0, 1, 0}});
  CHECK(after(beam, 3) == Board(3, {0, 0, 0}));
  CHECK(after({{1, 1, 1}}, 1) == Board{{0, 1, 0}});
  CHECK(after({}, 1).empty());
  CHECK(after({{}, {}}, 1) == Board{{}, {}});
  CHECK(has(refusal([&] { after({{1, 1}, {1}}, 1); }), "row 2"));
  CHECK(has(refusal([&] { after({{1, 2}}, 1); }), "column 2"));
}

}  // namespace
}  // namespace hashlife::test
