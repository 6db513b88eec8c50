#pragma once

#include "hashlife/pattern.hpp"

namespace hashlife {

struct MetafyOptions {
  /// The cells to replace; live cells outside it are refused. By default, `metafy_area`.
  std::optional<Rect> area;
  /// The side of a tile, a power of two. By default, the least that holds both tiles.
  std::optional<BigInt> side;
  unsigned times = 1;
};

/// The pattern's grid, or else the least square round it whose side is a power of two.
Rect metafy_area(const Pattern& pattern);

/// Replaces each cell (x,y) of an area by the tile `off` or `on`, at side times (x,y); then each cell of
/// those tiles, and so on. The tiles keep their places relative to each other. The result has their rule, and
/// is on a torus if the pattern is. Throws `InputError` if the tiles act out another rule than the pattern's,
/// or act out none and are not in the pattern's rule.
Pattern metafy(const Pattern& pattern, const Pattern& off, const Pattern& on,
               const MetafyOptions& options = {});

/// The reverse: a cell for each tile, alive if that is more like `on` than `off`. The tiles may be shifted by
/// any amount. If they act out a rule, the pattern must be at a whole number of their periods, which is the
/// result's generation. The result has that rule if the pattern follows it in its next period too, and
/// otherwise B/S012345678, in which nothing changes. Throws `InputError` if some tile is like neither.
Pattern demetafy(const Pattern& pattern, const Pattern& off, const Pattern& on,
                 const std::optional<BigInt>& side = {});

}  // namespace hashlife
