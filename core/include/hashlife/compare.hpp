#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

enum class UpTo : std::uint8_t { kNothing, kShift, kSymmetry };

/// Shifted so that it evolves as before. On a torus the cells go round. Throws `InputError` if they would
/// leave any other grid, or if triangles would point the other way. `Pattern::shifted` only changes
/// coordinates.
Pattern moved(const Pattern& pattern, const Point& by);

/// Turned or mirrored about the cell (0,0), or with its bounded grid about the middle of that. Triangles are
/// turned over between two rows; a turn that they do not have is an `InputError`.
Pattern turned(const Pattern& pattern, Orientation orientation);

/// First the orientation, as `turned` has it, and then the shift.
struct Move {
  Orientation orientation;
  Point shift;

  Pattern operator()(const Pattern& pattern) const { return moved(turned(pattern, orientation), shift); }
  static const Fields<Move>& fields();
};

/// A move of the allowed kind that maps the cells of `from` onto those of `to`, if there is one.
std::optional<Move> find_move(const Pattern& from, const Pattern& to, UpTo allowed);

/// The shift that brings the corner of one pattern's bounds to the other's. Here and in the next two,
/// triangles go one cell further right if that keeps their directions.
Point corner_shift(const Pattern& from, const Pattern& to);

/// Moved so that its bounds are centred on (0,0), as those of a bounded grid are.
Pattern centred(const Pattern& pattern);

/// Moved so that the top left corner of its `extent` is (0,0).
Pattern at_origin(const Pattern& pattern);

/// A warning, if a pattern in this rule may evolve differently once it is turned; otherwise empty.
std::string turn_warning(const Rule& rule, Orientation orientation);
/// Throws `InputError` if a set operation on the two would mix rules, or the two backgrounds of one.
void check_combinable(const Pattern& a, const Pattern& b);

}  // namespace hashlife
