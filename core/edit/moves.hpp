#pragma once

// What a grid makes of a move. A torus joins its edges. Triangles point up and down in turn, so only some
// moves leave a pattern of them what it was.

#include "hashlife/pattern.hpp"

namespace hashlife {

/// `by`, or one cell further right if triangles need that. `is_odd` if they need an odd dx + dy.
inline Point lawful_shift(const Rule& rule, const Point& by, bool is_odd = false) {
  return rule.is_triangular() && (by.x + by.y).is_odd() != is_odd ? by + Point{1, 0} : by;
}

/// The cell of a torus that is seen at `cell`, however many laps away that is.
Point onto_torus(const Grid& grid, Point cell);

/// What `window` holds of a pattern on a torus and of its copies, up to two laps away.
Pattern seen_on_torus(const Pattern& pattern, const Rect& window);

bool can_turn(const Rule& rule, Orientation orientation);
/// These throw `InputError` for a move that the rule's cells do not have.
void check_shift(const Rule& rule, const Point& by);
void check_turn(const Rule& rule, Orientation orientation);

}  // namespace hashlife
