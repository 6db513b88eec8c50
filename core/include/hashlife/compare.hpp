#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

enum class UpTo : std::uint8_t { kNothing, kShift, kSymmetry };

/// First the orientation, about the cell (0,0), and then the shift.
struct Move {
  Orientation orientation;
  Point shift;

  Pattern operator()(const Pattern& pattern) const { return pattern.oriented(orientation).shifted(shift); }
  static const Fields<Move>& fields();
};

/// A move of the allowed kind that maps the cells of `from` onto those of `to`, if there is one.
std::optional<Move> find_move(const Pattern& from, const Pattern& to, UpTo allowed);

/// The shift that brings the corner of one pattern's bounds to the other's.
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
