#include "engineering/flyer.hpp"

#include "hashlife/error.hpp"
#include "hashlife/sweep.hpp"
#include "pattern/placing.hpp"
#include "pattern/two_state.hpp"

namespace hashlife::engineering {

Spots ship_or_glider(const std::optional<Pattern>& ship) {
  return ship ? collisions::listed_cells(as_two_state(*ship, "a recipe"))
              : collisions::cells_of_rle("3o$o$bo!");
}

Flyer::Flyer(const Spots& ship, const std::string& direction, SmallWorld& world) {
  const auto turned_by = [&](Symmetry symmetry) {
    return world.shapes().find_anywhere(shape_of(ship, symmetry), CollisionPlan::kLongestPeriod);
  };
  const std::string name = rle_of(ship).substr(0, 60);
  const Shape* const given = turned_by({});
  if (given == nullptr || given->travel == 0)
    throw InputError(name + " is no spaceship in " + world.rule().name() + "; give a ship of that rule");
  for (const Orientation orientation : Orientation::all()) {
    const Shape* const shape = turned_by(Symmetry::of(orientation));
    if (shape == nullptr || shape->travel == 0) continue;
    const std::int64_t across = std::abs(x_of(shape->travel));
    const std::int64_t down = std::abs(y_of(shape->travel));
    if (across != 0 && down != 0 && across != down)
      throw InputError(name + " is oblique, and the ships of a recipe must go straight or diagonally");
    direction_ = course_of(*shape, {}, 0).direction();
    if (direction.empty() ? direction_ != "NW" && direction_ != "W" : direction_ != direction) continue;
    const auto [phase, middle] = reference_phase(*shape);
    motion_.travel = shape->travel;
    for (std::int64_t time = 0; time < shape->period(); ++time)
      motion_.phases.push_back(moved(shape->at(phase + time), -middle));
    return;
  }
  throw InputError(name + " cannot go " + (direction.empty() ? "NW or W" : direction) + " in " +
                   world.rule().name());
}

void Flyer::place(const BigInt& lane, const BigInt& timing, std::vector<Point>& cells) const {
  const Point travel = point_of(motion_.travel);
  const Point middle = travel.x.is_zero() ? Point{lane, 0} : Point{0, travel.x == travel.y ? -lane : lane};
  const Point by = middle + scaled(travel, -timing / motion_.period());
  for (const Spot cell : motion_.phases[(-timing % motion_.period()).low_bits()])
    cells.push_back(point_of(cell) + by);
}

BigInt arrival_of(const Course& course) {
  const Point& travel = course.travel;
  return course.generation * (travel.x * travel.x + travel.y * travel.y) -
         (course.middle.x * travel.x + course.middle.y * travel.y) * course.period;
}

}  // namespace hashlife::engineering
