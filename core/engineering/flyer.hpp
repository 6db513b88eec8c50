#pragma once

#include "collisions/small_patterns.hpp"
#include "objects/courses.hpp"

namespace hashlife::engineering {

using collisions::SmallWorld;

/// The cells of the ship that was given, or else of the glider.
Spots ship_or_glider(const std::optional<Pattern>& ship);

/// Between the lane of a `Course` and that of a `Shot`, either way.
template <class Int>
Int salvo_lane(std::string_view direction, const Int& lane) {
  return direction == "NW" || direction == "SW" ? -lane : lane;
}

/// A ship that is turned to go one way, and can be put on any course.
class Flyer {
 public:
  /// With no `direction` it goes NW or W. Throws `InputError` unless the cells are a spaceship that can go
  /// that way, straight or diagonally.
  Flyer(const Spots& ship, const std::string& direction, SmallWorld& world);

  const std::string& direction() const { return direction_; }
  /// From the reference phase, with its middle at (0,0).
  const Object& motion() const { return motion_; }
  /// Adds its cells at generation 0.
  void place(const BigInt& lane, const BigInt& timing, std::vector<Point>& cells) const;

 private:
  std::string direction_;
  Object motion_;
};

/// When a ship crosses the line through (0,0) that is square to its path, in generations times its speed.
BigInt arrival_of(const Course& course);

}  // namespace hashlife::engineering
