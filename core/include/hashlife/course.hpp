#pragma once

// Where a spaceship is going, and when. A ship is run forwards or backwards through empty space until it is
// in its reference phase, with the middle of its bounds at x = 0. That generation is its timing, and the
// place of the middle gives its lane. For the glider these are the names that conduits are known by, such as
// NW31T120.

#include "hashlife/pattern.hpp"

namespace hashlife {

struct Course {
  Point travel;  ///< in one period
  BigInt period;
  Point middle;       ///< of its bounds, in the reference phase
  BigInt generation;  ///< at which it is there

  /// `N`, `NE` and so on, y growing southwards.
  std::string direction() const;
  /// x - y going NW or SE, x + y going NE or SW, x going N or S, and y going E or W.
  BigInt lane() const;
  /// Going N or S, it is when the middle is at y = 0.
  BigInt timing() const;
  /// 0 or 1. None if the ship changes colour with each period.
  std::optional<unsigned> colour() const;
  /// `NW31T120`
  std::string name() const;
  /// That of the same ship elsewhere.
  Course moved(const Point& by) const { return {travel, period, middle + by, generation}; }

  static const Fields<Course>& fields();
};

/// A course whose fields, in JSON, are those of the result that holds it.
struct InlineCourse : Course {
  static const Fields<InlineCourse>& fields();
};

inline std::optional<InlineCourse> inlined(const std::optional<Course>& course) {
  return course ? std::optional(InlineCourse{*course}) : std::nullopt;
}

/// A list of courses that would be longer than this is left empty.
constexpr std::size_t kMostCourses = 10'000;

/// None unless the pattern as it stands is a spaceship of up to 20,000 cells, with a period of up to 1,024,
/// in a rule that `settle` takes.
std::optional<Course> course_of(const Pattern& ship, const Control& control = {});

}  // namespace hashlife
