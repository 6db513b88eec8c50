#pragma once

#include "hashlife/course.hpp"
#include "objects/groups.hpp"

namespace hashlife {

/// The phase by which a ship is timed, and the middle of its bounds then.
struct ReferencePhase {
  std::int64_t phase = 0;
  Spot middle = 0;
};

/// Flipped to go north-west, it is the phase whose cells come first in reading order: `3o$o$bo!` for a
/// glider.
ReferencePhase reference_phase(const Object& ship);

/// Of a ship whose first phase, moved by `origin`, is there at `generation`.
Course course_of(const Object& ship, const Point& origin, const BigInt& generation);

/// By direction, then by lane, and then by timing.
void sort_courses(std::vector<Course>& courses);

/// Of the ships among some groups, sorted. Their time 0 is `generation`.
template <class Int>
std::vector<Course> courses_of(const std::vector<Group<Int>>& groups, Shapes& shapes,
                               const BigInt& generation) {
  std::vector<Course> courses;
  for (const auto& [shape, x, y] : groups) {
    if (shape->travel == 0) continue;
    for (const Shape::Part& part : shapes.parts(*shape)) {
      if (courses.size() == kMostCourses) return {};
      courses.push_back(course_of(*shapes.find_anywhere(part.cells, part.period),
                                  point_of(part.cells[0]) + Point{x, y}, generation));
    }
  }
  sort_courses(courses);
  return courses;
}

}  // namespace hashlife
