#include "hashlife/course.hpp"

#include <set>

#include "e2e/program.hpp"
#include "hashlife/find.hpp"
#include "hashlife/identify.hpp"
#include "hashlife/recipe.hpp"
#include "hashlife/split.hpp"
#include "hashlife/when.hpp"

namespace hashlife::test {
namespace {

std::multiset<std::string> names_of_courses(const std::vector<Course>& courses) {
  std::multiset<std::string> names;
  for (const Course& course : courses) names.insert(course.name());
  return names;
}

std::vector<Course> courses_among(const std::vector<Piece>& pieces) {
  std::vector<Course> courses;
  for (const Piece& piece : pieces) {
    if (piece.course) courses.push_back(*piece.course);
  }
  return courses;
}

TEST_CASE("course: a glider keeps the name of its reference shape at every generation") {
  const Universe universe;
  const BigInt far = parse_count("1e30");
  for (const auto& [shape, name] :
       {std::pair("3o$o$bo!", "NW31T120"), std::pair("bo$2bo$3o!", "SE31T120"),
        std::pair("3o$2bo$bo!", "NE-31T120"), std::pair("bo$o$3o!", "SW-31T120")}) {
    const Pattern glider = universe.parse(shape).shifted({-1, -32}).with_generation(120);
    for (const BigInt& later : std::vector<BigInt>{0, 1, 2, 3, 1001, far})
      CHECK(present(course_of(glider.advance(later))).name() == name);
  }
  CHECK(!course_of(universe.parse("2o$2o!")));
  CHECK(!course_of(universe.parse(kRPentomino)));
}

TEST_CASE("course: colour is that of the leading corner, in the phase that is a rotation of 3o$2bo$bo") {
  const Universe universe;
  Random random(30);
  for (std::size_t turn = 0; turn < 40; ++turn) {
    const Orientation orientation = Orientation::all()[turn % 4];
    const Point by{pick(random, -9, 9), pick(random, -9, 9)};
    const Point corner = orientation({2, 0}) + by;
    const Pattern glider = universe.parse("3o$2bo$bo!").oriented(orientation).shifted(by);
    CHECK(present(course_of(glider.advance(pick(random, 0, 9)))).colour() ==
          ((corner.x + corner.y).is_odd() ? 1 : 0));
  }
}

TEST_CASE("course: any ship has one name at all times, and a delay adds to its timing") {
  const Universe universe;
  for (const char* const text : {"xq4_6frc", "xq7_3nw17862z6952", "x = 2, y = 2, rule = /2/3\n2A$2B!"}) {
    for (const Orientation orientation : Orientation::all()) {
      const Pattern ship = universe.parse(text).oriented(orientation).shifted({-5, 8});
      const Course first = present(course_of(ship));
      CHECK(present(course_of(ship.with_generation(3))).timing() == first.timing() + 3);
      for (int time = 1; time < 16; ++time) {
        const Course later = present(course_of(ship.advance(time)));
        CHECK((later.name() == first.name() && later.colour() == first.colour()));
      }
    }
  }
}

TEST_CASE("course: find, split and identify agree on the gliders of ash") {
  const Universe universe;
  // The second is too wide to settle on tiles.
  for (const Pattern& start :
       {universe.parse(kRPentomino).shifted({7, -3}).with_generation(5),
        universe.parse(kRPentomino) | universe.parse("2o$2o!").shifted({1 << 24, 0})}) {
    const Pattern late = start.advance(3001);
    std::vector<Course> found;
    for (const Matches& form : find(late, universe.parse(kGlider), {true, true}).by_form) {
      for (const Point& corner : form.corners.cells()) found.push_back(present(form.course()).moved(corner));
    }
    const auto names = names_of_courses(found);
    CHECK(names.size() == 6);
    CHECK(names == names_of_courses(courses_among(split(late))));
    CHECK(names == names_of_courses(courses_among(split(late, {2}))));
    CHECK(names == names_of_courses(courses_among(split(present(settle(start))))));
    CHECK(names == names_of_courses(identify(start, {.with_rules = false}).ships));
  }
}

TEST_CASE("course: the ships that identify gives of an engine are among those that it sends out") {
  const Universe universe;
  const Pattern gun = classic(universe, "guns/gosper-gun").shifted({3, 50}).with_generation(7);
  const std::vector<Course> ships = identify(gun).ships;
  REQUIRE(ships.size() == 1);
  const std::vector<Course> sent = courses_among(split(gun.advance(600)));
  CHECK(sent.size() > 15);
  for (const Course& ship : sent)
    CHECK((ship.lane() == ships[0].lane() && ship.timing() % 30 == ships[0].timing()));

  const Pattern engine = universe.parse("4bo$3bobo2$2bo2bo$2b2o$2bo21$2o$2o!");
  const Identity puffer = identify(engine, {.with_rules = false});
  REQUIRE(puffer.ships.size() == 1);
  const LaneReading stream = read_recipe(engine.advance(20'000));
  const Course& first = stream.lanes.at(0).first;
  CHECK((first.direction() == puffer.ships[0].direction() && first.lane() == puffer.ships[0].lane()));
  CHECK((first.timing() - puffer.ships[0].timing()) % 256 == 0);
}

TEST_CASE("course: the commands report it") {
  const Workplace sh;
  const std::string fields = R"("direction":"SW","lane":"-2","timing":"21","colour":"0")";
  sh.output(
      "hashlife combine 'bo$o$3o!' 'b!' --shift 0,0 -o - | hashlife edit - --shift -1,-3 --generation 21 -o "
      "g.rle");
  for (const std::string command : {"split g.rle", "settle g.rle", "identify g.rle", "find g.rle 'bo$o$3o!'"})
    CHECK_MESSAGE(has(sh.output("hashlife " + command + " --json"), fields), command);
  CHECK(
      has(sh.output("hashlife collide --gliders 2 --want xq4_153 --clean --json"), R"("ships":[{"name":")"));
}

TEST_CASE("when: a pattern appears at the generations that find sees it") {
  const Universe universe;
  const Pattern start = universe.parse(kRPentomino);
  Condition glider{.kind = Condition::Kind::kAppears,
                   .needle = universe.parse(kGlider),
                   .any_orientation = true,
                   .any_phase = true};
  // Guy saw the first glider that escapes at generation 69. One at 63 is short-lived.
  CHECK(when(start, glider, {100, 3}).generations == std::vector<BigInt>{63, 69});

  const Condition block{
      .kind = Condition::Kind::kAppears, .window = {-12, -9, 20, 14}, .needle = universe.parse("2o$2o!")};
  std::vector<BigInt> expected;
  bool was_there = false;
  for (Pattern now = start; now.generation() <= 300; now = now.advance(1)) {
    const Found found = find(now, present(block.needle));
    const bool is_there = found.count > 0 && !found.by_form[0].corners.cropped({-12, -9, 19, 13}).empty();
    if (!std::exchange(was_there, is_there) && is_there) expected.push_back(now.generation());
  }
  CHECK(expected.size() > 1);
  CHECK(when(start, block, {300, 100}).generations == expected);

  const BigInt far = parse_count("1e15");
  glider.window = {far, far, 3, 3};
  CHECK(when(universe.parse(kGlider), glider, {far * 9}).generations == std::vector{far * 4 - 1});
  const Events never =
      when(universe.parse("3o$bo!"), {.kind = Condition::Kind::kAppears, .needle = block.needle});
  CHECK((never.generations.empty() && never.no_more));
  CHECK(glider.name() != block.name());
}

}  // namespace
}  // namespace hashlife::test
