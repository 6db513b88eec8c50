#pragma once

// Editing by hand. The cost follows the part that changes, not the whole pattern. No edit puts a cell beyond
// the edges of a bounded grid: a stroke stops there, and the others throw `InputError`.

#include <span>

#include "hashlife/pattern.hpp"

namespace hashlife {

constexpr std::size_t kMostStrokeCells = 100'000;

/// With the cells on the straight lines through the points of `path` set to `state`, which may be 0.
Pattern drawn(const Pattern& pattern, std::span<const Point> path, unsigned state);

/// With every cell of `window` in state 0.
Pattern erased(const Pattern& pattern, const Rect& window);

/// An edited pattern, and where the part now lies.
struct Placed {
  Pattern pattern;
  Rect area;
};

/// With the cells of `clip` laid over it, the top left of their extent at `corner`. They take its rule.
Placed pasted(const Pattern& pattern, const Pattern& clip, const Point& corner);

/// With the contents of `window` lifted, turned about the window's middle, moved `by`, and laid over the
/// rest.
Placed with_part_moved(const Pattern& pattern, const Rect& window, Orientation orientation, const Point& by);

/// `Pattern::with_rule`, for a rule whose grid holds all the cells.
Pattern refitted(const Pattern& pattern, const Rule& rule);

}  // namespace hashlife
