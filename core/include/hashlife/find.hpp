#pragma once

#include "hashlife/course.hpp"

namespace hashlife {

struct FindOptions {
  bool any_orientation = false;
  bool any_phase = false;  ///< the needle must be periodic, with a period of 1,000 or less
  unsigned margin = 1;     ///< how far round its cells a match must be free of other cells, up to 64
  Control control;
};

/// The places at which one form of the needle was found.
struct Matches {
  Orientation orientation;
  BigInt phase;
  Pattern shape;    ///< the needle in that phase and orientation, with its bounds starting at (0,0)
  Pattern corners;  ///< a live cell at the top left corner of each match

  /// If the needle is a spaceship: the course of a copy at (0,0), which `moved` takes to any corner.
  std::optional<Course> course() const;
  static const Fields<Matches>& fields();
};

/// One of them, by the top left corner of its bounds.
struct Match {
  Point corner;
  Orientation orientation;
  BigInt phase;
  std::optional<Course> course;

  static const Fields<Match>& fields();
};

struct Found {
  BigInt count;
  std::vector<Matches> by_form;  ///< only forms that were found

  static const Fields<Found>& fields();
};

/// Finds isolated copies of `needle`, of up to 100,000 cells, on the tree: the cost does not follow their
/// number. Matches do not reach across the edges of a grid.
Found find(const Pattern& pattern, const Pattern& needle, const FindOptions& options = {});

/// `pattern` with each match of `needle` taken out and `replacement` put in. The replacement is laid over the
/// needle by their own coordinates, and goes through the same generations and turn as the form that matched.
Pattern replace(const Pattern& pattern, const Found& found, const Pattern& needle, const Pattern& replacement,
                const Control& control = {});

}  // namespace hashlife
