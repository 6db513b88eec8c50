#pragma once

// Editing by hand. The cost follows the part that changes, not the whole pattern. No edit puts a cell beyond
// the edges of a bounded grid. On a torus the cells go round. At other edges a stroke stops, and the other
// edits throw `InputError`.

#include <span>

#include "hashlife/pattern.hpp"

namespace hashlife {

constexpr std::size_t kMostStrokeCells = 100'000;

/// With the cells on the straight lines through the points of `path` set to `state`, which may be 0.
Pattern drawn(const Pattern& pattern, std::span<const Point> path, unsigned state);

/// With every cell of `window` in state 0.
Pattern erased(const Pattern& pattern, const Rect& window);

/// Cells on their way to be pasted, and the box that they were selected in.
struct Clip {
  Pattern cells;
  Rect box;

  /// In the box of their own extent.
  static Clip of(const Pattern& cells) { return {cells, cells.extent().value_or(Rect{})}; }
  Clip turned(Orientation orientation) const;
};

/// Cells that float above the rest of a pattern. However often they are moved, the rest stays as it was.
struct Lifted {
  Pattern rest;
  Pattern part;  ///< on a torus, this and its `area` may reach over the edges
  Rect area;

  static Lifted from(const Pattern& pattern, const Rect& window);
  /// With the top left of the clip's box at `corner`. The cells take the pattern's rule.
  static Lifted over(const Pattern& pattern, const Clip& clip, const Point& corner);

  /// Turned about the middle of the area, and moved `by`.
  Lifted carried(Orientation orientation, const Point& by) const;
  /// The part laid over the rest.
  Pattern put_down() const;
};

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

/// The same cells on the open plane. A small object that lies across the edges of a torus is made whole.
Pattern off_its_grid(const Pattern& pattern);

}  // namespace hashlife
