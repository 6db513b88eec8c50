#pragma once

#include "hashlife/course.hpp"
#include "hashlife/settle.hpp"

namespace hashlife {

/// One of the separate objects of a pattern.
struct Piece {
  Pattern pattern;  ///< its cells, where they are in the whole
  Rect bounds;
  /// The rest are empty unless the piece, left alone, comes back within `kMostObjectPeriod` generations; or
  /// without a halo, if it stays in place, within a million. One with millions of cells over its phases has
  /// no code.
  std::optional<BigInt> period;
  Point displacement;  ///< in one period
  std::string apgcode;
  std::string name;              ///< the common one, if it has one
  std::optional<Course> course;  ///< of a spaceship

  static const Fields<Piece>& fields();
};

constexpr unsigned kMostHalo = 1000;

struct SplitOptions {
  /// Part the cells by distance alone: two that are at most this far apart along both axes stay together.
  std::optional<unsigned> halo;
  Control control;
};

/// The objects of a pattern as it stands, in the reading order of their top left corners. Together they are
/// the whole pattern, without the marks of a History rule.
///
/// They are parted as `settle` parts them, so a bi-block is two blocks and a pulsar is one object. Whatever
/// meets within `kMostObjectPeriod` generations stays in one piece. That needs a rule that `settle` takes;
/// with a `halo` any will do, but only those give periods and codes. Throws `InputError` beyond 2,000,000
/// cells.
std::vector<Piece> split(const Pattern& pattern, const SplitOptions& options = {});

/// The objects of the census, with their places in the ash.
std::vector<Piece> split(const Settled& settled, const Control& control = {});

}  // namespace hashlife
