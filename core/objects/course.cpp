#include <tuple>

#include "objects/courses.hpp"
#include "objects/settler.hpp"
#include "pattern/describe.hpp"
#include "pattern/two_state.hpp"

namespace hashlife {

std::string Course::direction() const {
  const std::string down = travel.y.is_zero() ? "" : travel.y.is_negative() ? "N" : "S";
  return down + (travel.x.is_zero() ? "" : travel.x.is_negative() ? "W" : "E");
}

BigInt Course::lane() const {
  const bool is_reversed = travel.y.is_zero() ? !travel.x.is_negative() : travel.y.is_negative();
  const BigInt lanes = (middle.x * travel.y - middle.y * travel.x) / gcd(travel.x.abs(), travel.y.abs());
  return is_reversed ? -lanes : lanes;
}

BigInt Course::timing() const {
  return generation - (travel.x.is_zero() ? middle.y * period / travel.y : middle.x * period / travel.x);
}

// Colour is read in a phase of one handedness, so that turning a ship keeps it. The reference phases of NW
// and SE are the mirror images of that, and their middles are one cell off.
std::optional<unsigned> Course::colour() const {
  if ((travel.x + travel.y).is_odd()) return std::nullopt;
  return (middle.x + middle.y).is_odd() != (travel.x == travel.y) ? 1 : 0;
}

std::string Course::name() const { return direction() + lane().to_string() + "T" + timing().to_string(); }

ReferencePhase reference_phase(const Object& ship) {
  const Symmetry flip{x_of(ship.travel) > 0 ? -1 : 1, 0, 0, y_of(ship.travel) > 0 ? -1 : 1};
  ReferencePhase reference;
  Spots least;
  for (std::int64_t phase = 0; phase < ship.period(); ++phase) {
    Spots shape = shape_of(ship.phases[phase], flip);
    if (phase > 0 && least <= shape) continue;
    least = std::move(shape);
    const Box box = Box::round(ship.phases[phase]);
    reference = {phase, spot_at(flip.xx > 0 ? box.left + box.width() / 2 : box.right - box.width() / 2,
                                flip.yy > 0 ? box.top + box.height() / 2 : box.bottom - box.height() / 2)};
  }
  return reference;
}

Course course_of(const Object& ship, const Point& origin, const BigInt& generation) {
  const auto [phase, middle] = reference_phase(ship);
  return {point_of(ship.travel), ship.period(), point_of(middle) + origin, generation + phase};
}

void sort_courses(std::vector<Course>& courses) {
  std::ranges::stable_sort(courses, {}, GET(std::tuple(it.direction(), it.lane(), it.timing())));
}

std::optional<Course> course_of(const Pattern& ship, const Control& control) {
  constexpr int kMostCells = 20'000;
  constexpr std::size_t kLongestPeriod = 1024;
  const Access access(ship, control);
  const Pattern own = unmarked(ship);
  const Rect box = own.extent().value_or(Rect{});
  if (!Settler::objection(own.rule()).empty() || box.empty() || own.population() > kMostCells ||
      std::max(box.width, box.height) > kSpotReach / 4)
    return std::nullopt;
  const std::vector<Cell> cells = own.state_cells();
  const Point& first = cells[0].place;
  const Spots spots = each(cells, [&](const Cell& cell) {
    return spot_at((cell.place.x - first.x).int64(), (cell.place.y - first.y).int64(), cell.state);
  });
  return with_store(own, [&](Store& /*store*/) -> std::optional<Course> {
    Shapes& shapes = Settler::of(access, own.rule()).shapes();
    shapes.trim();
    const Shape* const shape = shapes.find(spots, kLongestPeriod);
    if (shape == nullptr || shape->travel == 0) return std::nullopt;
    return course_of(*shape, first, own.generation());
  });
}

DESCRIBE(Course, {"Course", "Where a spaceship is going, and when.", Description::kTuple},
         {{"name", GET(it.name()), "such as NW31T120"},
          {"direction", GET(it.direction()), "N, NE and so on"},
          {"lane", GET(it.lane())},
          {"timing", GET(it.timing()), "the generation at which it passes x = 0"},
          {"colour", GET(it.colour()), "0 or 1; None if it changes with each period"}})

DESCRIBE(InlineCourse, {},
         {{"course/", GET(it.name())},
          {"direction/", GET(it.direction()), "", kDetail},
          {"lane/", GET(it.lane()), "", kDetail},
          {"timing/", GET(it.timing()), "", kDetail},
          {"colour/", GET(it.colour())}})

}  // namespace hashlife
